// Each contact's impulses, kept from one measuring to the next and filed under its first body.
#ifndef PLUMMET_CORE_RECALLS_H
#define PLUMMET_CORE_RECALLS_H

#include "core/engine/nearby.h"

typedef struct Impulse {
    float pushed, rubbed;
} Impulse;

enum { RECALLS_PER_PAGE = 4 };

// Most bodies need only the one page, which can be searched without a branch.
typedef struct RecallPage {
    uint32_t keys[RECALLS_PER_PAGE]; // 0 where unused, since a pair's b is never 0
    Impulse impulses[RECALLS_PER_PAGE];
    uint32_t count;
    Index next; // 0 at the last
} RecallPage;

// A page for each body, then those that they filled before it.
typedef LIST(RecallPage) Recalls;

static inline bool recallsClear(Recalls *recalls, size_t bodyCount) {
    if (!listResize(recalls, bodyCount)) return false;
    memset(recalls->items, 0, bodyCount * sizeof(RecallPage));
    return true;
}

static inline uint32_t recallKey(Pair pair, uint32_t feature) {
    return 2 * pair.b + feature;
}

static inline bool recallsKeep(Recalls *recalls, Pair pair, uint32_t feature, Impulse impulse) {
    if (recalls->items[pair.a].count == RECALLS_PER_PAGE) {
        if (!listPush(recalls, recalls->items[pair.a])) return false;
        recalls->items[pair.a] = (RecallPage){.next = (Index)recalls->count - 1};
    }
    RecallPage *page = &recalls->items[pair.a];
    page->keys[page->count] = recallKey(pair, feature);
    page->impulses[page->count++] = impulse;
    return true;
}

// Zero for a contact that was not kept.
static inline Impulse recallsFind(const Recalls *recalls, Pair pair, uint32_t feature) {
    uint32_t key = recallKey(pair, feature);
    const RecallPage *page = &recalls->items[pair.a];
    // A huge body's many contacts are all kept under it, and are not worth a long search.
    for (int turns = 0;; turns++, page = &recalls->items[page->next]) {
        unsigned at = (unsigned)((page->keys[1] == key) | (page->keys[2] == key) * 2 |
                                 (page->keys[3] == key) * 3);
        float found = (float)(page->keys[at] == key);
        if (page->next == 0 || found != 0 || turns == 64)
            return (Impulse){page->impulses[at].pushed * found, page->impulses[at].rubbed * found};
    }
}

#endif
