#include "player/travel.h"

#include "player/parts.h"
#include "scene/when.h"

enum { EVENTS_TOLD = 2, LARGEST_SLICE = 1 << 20 };

// A release belongs to the frame that is being left, not to the one that is reached.
static void leavePresent(Player *player) {
    steeringLetGo(player);
    pointerLetGo(player);
}

// Where the present will be once the seek under way has ended.
static int64_t destination(const Player *player) {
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
    Id wanted = player->visit.travel.search.body;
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
    if (travel->found) tellEvents(player);
    return true;
}

static void tellNoEvent(Player *player) {
    const Travel *travel = &player->visit.travel;
    const char *name = worldName(playerWorld(player), travel->search.body);
    if (travel->search.nth) {
        playerTell(player, "That does not happen to %s within the world's duration.", name);
        return;
    }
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
            playbackPause(player);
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
    Id body = worldFind(playerWorld(player), sliceWord(when.body).text);
    if (body) {
        startSearch(player, (EventSearch){1U << when.event, body, when.nth, .from = 1}, false);
        return true;
    }
    // The body is not here now, but may have been, or may be yet.
    leavePresent(player);
    return timelineSeekWhen(timeline, text, &error) || playerComplain(player, &error);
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
        travelTo(player, destination(player) + (forwards ? 1 : -1));
    }
    playbackPause(player);
}

// As far as a second of playing goes.
void travelLeap(Player *player, int forwards) {
    const Settings *settings = &playerWorld(player)->settings;
    int64_t frames = (int64_t)clamped(settings->rate * settings->playback + 0.5, 2, MAX_FRAME);
    travelTo(player, destination(player) + (forwards ? frames : -frames));
    playbackPause(player);
}

void travelToEnd(Player *player, int last) {
    travelTo(player, last ? timelineFurthest(player->visit.timeline) : 0);
    playbackPause(player);
}

void travelToEvent(Player *player, int previous) {
    playbackPause(player);
    Look look = playerLook(player);
    const Body *body = lookSelected(&look, playerWorld(player));
    int64_t from = destination(player) + (previous ? -1 : 1);
    startSearch(player, (EventSearch){.body = body ? body->id : ID_NONE, .from = from}, previous);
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
        playerTell(player, "Restarted. Press u to bring back what you built.");
    }
    visit->playback.paused |= timelinePauseDue(visit->timeline);
}

void travelUndo(Player *player, int which) {
    (void)which;
    leavePresent(player);
    player->visit.travel = (Travel){0};
    Error error;
    if (!timelineCanUndo(player->visit.timeline)) {
        playerTell(player, "Nothing to undo.");
    } else if (!timelineUndo(player->visit.timeline, &error)) {
        playerComplain(player, &error);
    }
}
