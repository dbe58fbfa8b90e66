// What holds movers together within a tick: springs, rods and lasting contacts.
#ifndef PLUMMET_CORE_TIES_H
#define PLUMMET_CORE_TIES_H

#include "core/engine/contact.h"

typedef enum Grip {
    GRIP_STUCK,    // static friction holds it
    GRIP_BREAKING, // it starts to slip
    GRIP_SLIDING,
} Grip;

typedef struct Tie {
    Contact contact;  // of a link, only its ends
    const Link *link; // NULL for a contact
    Index next[2];    // in the lists of a and of b
    Surface surface;
    double normal, tangent; // the force on b
    double joinedAt;
    double skin;
    double rebound;       // the rate at which an impact sends it apart
    Vec force, meanForce; // on b, at the start of the present path and over all of it
    Grip grip;
    int8_t slides; // along the tangent or against it
    bool struck;   // by an impact that is being solved
    bool gathered, cut;
} Tie;

typedef struct Ties {
    LIST(Tie) all;
    Index spare; // the first that was cut, for using again
} Ties;

static inline bool tieIsSpring(const Tie *tie) {
    return tie->link && tie->link->kind == LINK_SPRING;
}

// A rod that is off its length by no more than this is put right at once.
static inline double rodSlack(const Link *rod) {
    return 1e-4 * rod->length;
}

// The tie after this one in a mover's list. Things that never move keep no list.
static inline Index tieNext(const Tie *tie, Index mover) {
    return tie->next[tie->contact.a != mover];
}

#define FOR_EACH_TIE(store, arena, mover, t)                                                       \
    for (Index t = (arena)->movers.items[mover].ties; (t) != NO_INDEX;                             \
         (t) = tieNext(&(store)->all.items[t], mover))

// NO_INDEX when memory runs out.
Index tiesAdd(Ties *ties, Arena *arena, Tie tie);
void tiesCut(Ties *ties, Arena *arena, Index index);

// How many lasting contacts the pair has.
int tiesCount(const Ties *ties, const Arena *arena, Index a, Index b);
// Whether a contact of the pair, whose gap is given, is one that already lasts.
bool tiesHold(const Ties *ties, const Arena *arena, const Contact *contact, const Gap *gap,
              const Party *first, const Party *second);

#endif
