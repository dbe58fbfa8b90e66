#include "player/travel.h"

#include <stdio.h>

#include "player/looking.h"
#include "player/parts.h"
#include "player/reloading.h"
#include "scene/when.h"

enum { EVENTS_TOLD = 2, LARGEST_SLICE = 1 << 20 };

// A release belongs to the frame that is being left, not to the one that is reached.
static void leavePresent(Player *player) {
    steeringLetGo(player);
    pointerLetGo(player);
}

int64_t travelDestination(const Player *player) {
    const Travel *travel = &player->visit.travel;
    return travel->errand == ERRAND_SEEK ? travel->goal : playerFrame(player);
}

static void describeEvent(Timeline *timeline, const Event *event, Text *text) {
    static const char *const VERBS[] = {"hits ", "is at its highest", "comes to rest"};
    const char *unit = dimensionUnit(DIMENSION_LENGTH, timelineWorld(timeline)->settings.units);
    textPrintf(text, "%s %s", timelineEventName(timeline, event->body), VERBS[event->kind]);
    if (event->kind == EVENT_HIT) textAdd(text, timelineEventName(timeline, event->other));
    textPrintf(text, " at %s s, x = %s, y = %s %s.", numberShort(event->seconds, 4).text,
               numberShort(event->position.x, 4).text, numberShort(event->position.y, 4).text,
               unit);
}

static void tellEvents(Player *player) {
    Timeline *timeline = player->visit.timeline;
    const EventSearch *search = &player->visit.travel.search;
    Id wanted = search->nth ? search->event.body : search->body;
    Error error;
    const EventList *events = timelineEvents(timeline, &error);
    Text text = {0};
    size_t count = 0;
    for (size_t i = 0; events && i < events->count; i++) {
        if (wanted && events->items[i].body != wanted && events->items[i].other != wanted) continue;
        if (++count > EVENTS_TOLD) continue;
        if (count > 1) textAdd(&text, "\n");
        describeEvent(timeline, &events->items[i], &text);
    }
    if (count > EVENTS_TOLD) textPrintf(&text, " (%zu more)", count - EVENTS_TOLD);
    if (count == 1 && !playerLook(player).explain) textAdd(&text, " Press e for why.");
    playerTell(player, "%s", textString(&text));
    textFree(&text);
}

static bool seekSlice(Player *player, Error *error) {
    Travel *travel = &player->visit.travel;
    if (!timelineSeekSome(player->visit.timeline, travel->goal, travel->slice, error)) return false;
    if (playerFrame(player) != travel->goal) return true;
    travel->errand = ERRAND_NONE;
    if (!travel->found) return true;
    if (playerLook(player).explain) lookingAtEvent(player);
    tellEvents(player);
    return true;
}

static void tellNoEvent(Player *player) {
    const Travel *travel = &player->visit.travel;
    if (travel->search.nth) {
        playerTell(player, "That does not happen to %s within the world's duration.",
                   travel->search.name);
        return;
    }
    const char *name = worldName(playerWorld(player), travel->search.body);
    playerTell(player, "No hit, apex or rest%s%s %s.", *name ? " of " : "", name,
               travel->backwards ? "before this frame" : "lies ahead");
}

static bool searchSlice(Player *player, Error *error) {
    Travel *travel = &player->visit.travel;
    EventSearch *search = &travel->search;
    int64_t way = travel->backwards ? -1 : 1;
    int64_t left = (travel->goal - search->from) * way + 1;
    if (left <= 0) {
        travel->errand = ERRAND_NONE;
        tellNoEvent(player);
        return true;
    }
    search->to = search->from + way * ((left < travel->slice ? left : travel->slice) - 1);
    if (!timelineFindEvent(player->visit.timeline, search, error)) return false;
    search->from = search->to + way;
    if (search->frame >= 0) {
        travel->errand = ERRAND_SEEK;
        travel->goal = search->frame;
        travel->found = true;
    }
    return true;
}

void travelAdvance(Player *player) {
    Travel *travel = &player->visit.travel;
    double start = playerClock(player);
    for (double now = start; travel->errand && now < start + WORK_SECONDS;) {
        player->surface.redraw = true;
        Error error;
        if (!(travel->errand == ERRAND_SEEK ? seekSlice : searchSlice)(player, &error)) {
            *travel = (Travel){0};
            if (!reloadingRevert(player)) playbackPause(player);
            playerComplain(player, &error);
        }
        double before = now;
        now = playerClock(player);
        if (now - before < WORK_SECONDS / 4 && travel->slice < LARGEST_SLICE) travel->slice *= 2;
    }
}

void travelTo(Player *player, int64_t frame) {
    leavePresent(player);
    int64_t goal = (int64_t)clamped((double)frame, 0, MAX_FRAME);
    player->visit.travel = (Travel){.errand = ERRAND_SEEK, .goal = goal, .slice = 1};
    travelAdvance(player);
}

static int64_t horizon(const Player *player) {
    const Timeline *timeline = player->visit.timeline;
    double frame = (double)timelineFurthest(timeline) + stageDuration(timelineStage(timeline));
    return (int64_t)lesser(frame, MAX_FRAME);
}

static void startSearch(Player *player, EventSearch search, bool backwards) {
    leavePresent(player);
    player->visit.travel = (Travel){
        .errand = ERRAND_SEARCH,
        .goal = backwards ? 1 : horizon(player),
        .slice = 1,
        .search = search,
        .backwards = backwards,
    };
    travelAdvance(player);
}

bool travelToWhen(Player *player, const char *text) {
    Timeline *timeline = player->visit.timeline;
    Error error;
    Reader reader = {.error = &error};
    When when;
    if (!readWholeWhen(&reader, text, &when) ||
        !placeWhen(&reader, timelineScene(timeline), &when)) {
        return playerComplain(player, &error);
    }
    playbackPause(player);
    if (when.kind != WHEN_EVENT) {
        travelTo(player, when.frame);
        return true;
    }
    EventSearch search = {.kinds = 1U << when.event, .nth = when.nth, .from = 1};
    (void)snprintf(search.name, sizeof search.name, "%.*s", (int)sliceLength(when.body),
                   when.body.start);
    startSearch(player, search, false);
    return true;
}

Id travelEventBody(const Player *player) {
    const Travel *travel = &player->visit.travel;
    return travel->found && travel->goal == playerFrame(player) ? travel->search.event.body
                                                                : ID_NONE;
}

void travelStep(Player *player, int forwards) {
    if (forwards && !player->visit.travel.errand) {
        playbackTick(player);
    } else {
        travelTo(player, travelDestination(player) + (forwards ? 1 : -1));
    }
    playbackPause(player);
}

// An arrow pressed while paused has its one tick before time leaps on.
static void spendPresses(Player *player) {
    if (!player->visit.travel.errand && steeringIsBusy(player)) playbackTick(player);
}

// As far as a second of playing goes.
void travelLeap(Player *player, int forwards) {
    const Settings *settings = &playerWorld(player)->settings;
    int64_t frames = (int64_t)clamped(settings->rate * settings->playback + 0.5, 2, MAX_FRAME);
    int64_t goal = travelDestination(player) + (forwards ? frames : -frames);
    if (forwards) spendPresses(player);
    travelTo(player, goal);
    playbackPause(player);
}

void travelToEnd(Player *player, int last) {
    travelTo(player, last ? timelineFurthest(player->visit.timeline) : 0);
    playbackPause(player);
}

void travelToEvent(Player *player, int previous) {
    playbackPause(player);
    const Body *body = lookingChosen(player);
    int64_t from = travelDestination(player) + (previous ? -1 : 1);
    EventSearch search = {.body = body ? body->id : ID_NONE, .from = from};
    if (!previous) spendPresses(player);
    startSearch(player, search, previous);
}

void travelStop(Player *player, int which) {
    (void)which;
    player->visit.travel = (Travel){0};
    playbackPause(player);
}

void travelRestart(Player *player, int which) {
    (void)which;
    Visit *visit = &player->visit;
    leavePresent(player);
    visit->travel = (Travel){0};
    visit->playback.backwards = visit->playback.running = false;
    bool unsaved = savingIsUnsaved(player);
    Error error;
    if (!timelineRestart(visit->timeline, &error)) {
        playerComplain(player, &error);
    } else if (unsaved) {
        visit->saving.shelved = true;
        playerTell(player, "Restarted. Press u to bring back what you built.");
    }
    visit->playback.paused |= timelinePauseDue(visit->timeline);
}

void travelUndo(Player *player, int which) {
    (void)which;
    leavePresent(player);
    player->visit.travel = (Travel){0};
    Error error;
    int64_t frame;
    if (!timelineCanUndo(player->visit.timeline)) {
        playerTell(player, "Nothing to undo.");
    } else if (timelineStartUndo(player->visit.timeline, &frame, &error)) {
        travelTo(player, frame);
    } else {
        playerComplain(player, &error);
    }
}
