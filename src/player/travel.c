#include "player/travel.h"

#include "player/parts.h"

enum { EVENTS_TOLD = 2, LARGEST_SLICE = 1 << 20 };

// A release belongs to the frame that is being left, not to the one that is reached.
static void leavePresent(Player *player) {
    steeringLetGo(player);
    pointerLetGo(player);
}

static void halt(Player *player) {
    player->visit.playback.paused = true;
    player->visit.playback.backwards = false;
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
        if (wanted && events->items[i].body != wanted) continue;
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
            halt(player);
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

bool travelToWhen(Player *player, const char *when) {
    Timeline *timeline = player->visit.timeline;
    int64_t frame = playerFrame(player);
    Error error;
    if (!sceneFrameAt(timelineScene(timeline), when, &frame, &error)) {
        int64_t present = playerFrame(player);
        leavePresent(player);
        if (!timelineSeekWhen(timeline, when, &error)) {
            travelTo(player, present);
            return playerComplain(player, &error);
        }
        frame = playerFrame(player);
    }
    halt(player);
    travelTo(player, frame);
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
        travelTo(player, destination(player) + (forwards ? 1 : -1));
    }
    halt(player);
}

// As far as a second of playing goes.
void travelLeap(Player *player, int forwards) {
    const Settings *settings = &playerWorld(player)->settings;
    int64_t frames = (int64_t)clamped(settings->rate * settings->playback + 0.5, 2, MAX_FRAME);
    travelTo(player, destination(player) + (forwards ? frames : -frames));
    halt(player);
}

void travelToEnd(Player *player, int last) {
    travelTo(player, last ? timelineFurthest(player->visit.timeline) : 0);
    halt(player);
}

void travelToEvent(Player *player, int previous) {
    Timeline *timeline = player->visit.timeline;
    leavePresent(player);
    halt(player);
    Look look = playerLook(player);
    const Body *body = lookSelected(&look, playerWorld(player));
    int64_t from = destination(player) + (previous ? -1 : 1);
    double horizon = (double)timelineFurthest(timeline) + timelineStage(timeline)->duration;
    player->visit.travel = (Travel){
        .errand = ERRAND_SEARCH,
        .goal = previous ? 1 : (int64_t)lesser(horizon, MAX_FRAME),
        .slice = 1,
        .search = {.body = body ? body->id : ID_NONE, .from = from},
        .backwards = previous,
    };
    travelAdvance(player);
}

void travelStop(Player *player, int which) {
    (void)which;
    player->visit.travel = (Travel){0};
    halt(player);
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
