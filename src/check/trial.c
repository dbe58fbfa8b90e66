#include "check/trial.h"

#include <inttypes.h>
#include <string.h>

#include "check/diff.h"
#include "check/screen.h"

// Snapshots are paired by frame and kind, and where those agree, in their order.
typedef struct Place {
    int64_t frame;
    bool screen;
    size_t index; // among the checks, or among the saved snapshots
} Place;

typedef LIST(Place) Places;

static int compareKeys(const Place *a, const Place *b) {
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame)
                                : a->screen - b->screen;
}

static int comparePlaces(const void *first, const void *second) {
    const Place *a = first, *b = second;
    return compareKeys(a, b) ? compareKeys(a, b) : (a->index > b->index) - (a->index < b->index);
}

static void sortPlaces(Places *places) {
    if (places->count > 1) qsort(places->items, places->count, sizeof(Place), comparePlaces);
}

static bool findPlaces(const Timeline *timeline, const Snapshots *snapshots, Places *wanted,
                       Places *saved) {
    for (size_t i = 0; i < timelineCheckCount(timeline); i++) {
        Check check;
        timelineCheck(timeline, i, &check);
        if (check.action == ACTION_SNAPSHOT &&
            !listPush(wanted, (Place){check.frame, check.screen, i}))
            return false;
    }
    for (size_t i = 0; i < snapshots->list.count; i++) {
        const Snapshot *snapshot = &snapshots->list.items[i];
        if (!listPush(saved, (Place){snapshot->frame, snapshot->screen, i})) return false;
    }
    sortPlaces(wanted);
    sortPlaces(saved);
    return true;
}

static bool pairUp(Shots *shots, const Places *wanted, const Places *saved) {
    bool ok = true;
    for (size_t w = 0, s = 0; ok && (w < wanted->count || s < saved->count);) {
        int order = w == wanted->count  ? 1
                    : s == saved->count ? -1
                                        : compareKeys(&wanted->items[w], &saved->items[s]);
        size_t old = order >= 0 ? saved->items[s++].index : NO_SHOT;
        ok = order > 0 ? listPush(&shots->obsolete, old) : listPush(&shots->partners, old);
        w += order <= 0;
    }
    return ok;
}

static const Snapshot *partnerOf(const Shots *shots, size_t shot) {
    size_t place = shots->partners.items[shot];
    return place == NO_SHOT ? NULL : &shots->saved.list.items[place];
}

static bool takeShot(Timeline *timeline, Shots *shots, Place place, bool colors, Error *error) {
    if (!timelineSeekCheck(timeline, place.index, error)) return false;
    const Snapshot *saved = partnerOf(shots, shots->taken.list.count);
    const Look *look = timelineLook(timeline);
    Snapshot heading = {.frame = place.frame,
                        .screen = place.screen,
                        .colors = colors || (saved && saved->colors),
                        .glyphs = look->glyphs};
    Snapshot *taken = snapshotsAdd(&shots->taken, heading, look->size, error);
    return taken && screenDraw(&taken->grid, timeline, look->size, taken->glyphs,
                               place.screen ? SHOWN_PAUSED : SHOWN_PICTURE, error);
}

static void addSafeLine(Text *text, const char *words) {
    textAddSafe(text, words, strlen(words));
    textAdd(text, "\n");
}

static bool addOutcome(Trial *trial, Outcome *outcome) {
    if (!outcome->name.failed && !outcome->detail.failed && listPush(&trial->outcomes, *outcome))
        return true;
    textFree(&outcome->name);
    textFree(&outcome->detail);
    return false;
}

static bool addCheck(Trial *trial, const Check *check, const Shots *shots, size_t shot) {
    Outcome outcome = {.frame = check->frame, .shot = shot};
    textAddSafe(&outcome.name, check->file, strlen(check->file));
    textPrintf(&outcome.name, ":%" PRIu32 ": ", check->line);
    textAddSafe(&outcome.name, check->text, strlen(check->text));
    if (shot != NO_SHOT) {
        const Snapshot *saved = partnerOf(shots, shot), *taken = &shots->taken.list.items[shot];
        outcome.result = saved && snapshotsMatch(saved, taken) ? RESULT_PASSED : RESULT_FAILED;
        if (outcome.result == RESULT_FAILED) diffWrite(&outcome.detail, saved, taken);
    } else if (check->verdict != VERDICT_MET) {
        outcome.result = RESULT_FAILED;
        addSafeLine(&outcome.detail, check->detail);
    }
    return addOutcome(trial, &outcome);
}

// In the order of the lines. After a run that broke off, those still to come are left out.
static bool addChecks(Trial *trial, const Timeline *timeline, const Shots *shots,
                      const Places *wanted, bool finished) {
    for (size_t i = 0; i < timelineCheckCount(timeline); i++) {
        Check check;
        timelineCheck(timeline, i, &check);
        size_t shot = NO_SHOT;
        if (check.action == ACTION_SNAPSHOT) {
            if (!finished || wanted->count == 0) continue;
            Place place = {check.frame, check.screen, i};
            const Place *found =
                bsearch(&place, wanted->items, wanted->count, sizeof place, comparePlaces);
            shot = (size_t)(found - wanted->items);
        }
        if ((finished || check.verdict != VERDICT_PENDING) && !addCheck(trial, &check, shots, shot))
            return false;
    }
    return true;
}

bool trialRun(Trial *trial, Timeline *timeline, Shots *shots, bool colors, Error *error) {
    Places wanted = {0}, saved = {0};
    bool ok =
        (findPlaces(timeline, &shots->saved, &wanted, &saved) && pairUp(shots, &wanted, &saved)) ||
        errorOutOfMemory(error);
    for (size_t i = 0; ok && i < wanted.count; i++)
        ok = takeShot(timeline, shots, wanted.items[i], colors, error);
    ok = ok && timelineFinish(timeline, error);
    if (!addChecks(trial, timeline, shots, &wanted, ok)) ok = errorOutOfMemory(error);
    trial->obsolete = shots->obsolete.count;
    listFree(&wanted);
    listFree(&saved);
    return ok;
}

bool trialAdd(Trial *trial, Result result, const char *detail) {
    Outcome outcome = {.result = result, .frame = AT_EVENT, .shot = NO_SHOT};
    textAdd(&outcome.name, textString(&trial->path));
    addSafeLine(&outcome.detail, detail);
    return addOutcome(trial, &outcome);
}

size_t trialCount(const Trial *trial, Result result) {
    size_t count = 0;
    for (size_t i = 0; i < trial->outcomes.count; i++)
        count += trial->outcomes.items[i].result == result;
    return count;
}

void trialFree(Trial *trial) {
    for (size_t i = 0; i < trial->outcomes.count; i++) {
        textFree(&trial->outcomes.items[i].name);
        textFree(&trial->outcomes.items[i].detail);
    }
    listFree(&trial->outcomes);
    textFree(&trial->path);
}

void shotsWrite(Text *text, const Shots *shots, const Trial *trial, bool withObsolete) {
    for (size_t i = 0; i < trial->outcomes.count; i++) {
        const Outcome *outcome = &trial->outcomes.items[i];
        if (outcome->shot == NO_SHOT) continue;
        const Snapshot *snapshot = outcome->result == RESULT_UPDATED
                                       ? &shots->taken.list.items[outcome->shot]
                                       : partnerOf(shots, outcome->shot);
        if (snapshot) snapshotWrite(text, snapshot);
    }
    for (size_t i = 0; withObsolete && i < shots->obsolete.count; i++)
        snapshotWrite(text, &shots->saved.list.items[shots->obsolete.items[i]]);
}

void shotsFree(Shots *shots) {
    snapshotsFree(&shots->saved);
    snapshotsFree(&shots->taken);
    listFree(&shots->partners);
    listFree(&shots->obsolete);
}
