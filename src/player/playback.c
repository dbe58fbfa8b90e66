#include "player/playback.h"

#include "player/parts.h"
#include "player/reloading.h"

enum { HIGHEST_GEAR = 6, MOST_TICKS_AT_ONCE = 100000 };

#define NOTICE_SECONDS 8.0

static double pace(const Player *player) {
    const Settings *settings = &playerWorld(player)->settings;
    return ldexp(settings->rate * settings->playback, player->visit.playback.gear);
}

// The timeline only counts the other futures that have been asked for.
static bool allAtRest(const Player *player) {
    Timeline *timeline = player->visit.timeline;
    if (!worldAtRest(timelineWorld(timeline))) return false;
    if (playerLook(player).ghost) timelineRun(timeline, RUN_GHOST, NULL);
    timelineRun(timeline, RUN_FORK, NULL);
    return timelineIdle(timeline);
}

static bool timeRuns(const Player *player) {
    const Visit *visit = &player->visit;
    if (!visit->timeline || visit->playback.paused || visit->travel.errand) return false;
    // Time waits while the scene is hidden, and for an act that is half made.
    if (!layoutFits(player->surface.size) || player->prompt.question) return false;
    if (player->prompt.open) return false;
    if (visit->building.started || playerLook(player).help) return false;
    if (player->gallery.open) return galleryPreviewRuns(player);
    if (visit->playback.backwards) return true;
    return !allAtRest(player) || steeringIsBusy(player) || visit->pointer.lettingGo;
}

void playbackSync(Player *player) {
    Playback *playback = &player->visit.playback;
    reloadingSettle(player);
    bool runs = timeRuns(player);
    if (runs && !playback->running) playback->metronome = metronomeStart(pace(player), player->now);
    if (runs) metronomeSetPace(&playback->metronome, pace(player), player->now);
    if (runs != playback->running) player->surface.redraw = true;
    playback->running = runs;
}

bool playbackTick(Player *player) {
    Visit *visit = &player->visit;
    Look before = *timelineLook(visit->timeline);
    Error error;
    if (!timelineStep(visit->timeline, &error)) {
        visit->playback.paused = true;
        return playerComplain(player, &error);
    }
    outlookYield(&visit->outlook, &before, timelineLook(visit->timeline));
    holdingTicked(&player->holding);
    steeringSync(player);
    pointerTicked(player);
    return true;
}

static void playBackwards(Player *player, int64_t ticks) {
    Playback *playback = &player->visit.playback;
    playback->metronome.ticks += ticks;
    int64_t goal = playerFrame(player) - ticks;
    travelTo(player, goal);
    playback->paused |= goal <= 0;
    playback->backwards = !playback->paused;
}

static void playForwards(Player *player) {
    Playback *playback = &player->visit.playback;
    double deadline = playerClock(player) + WORK_SECONDS;
    for (int i = 0; i < MOST_TICKS_AT_ONCE && playerClock(player) < deadline; i++) {
        if (!playback->running || metronomeDue(&playback->metronome, player->now) <= 0) return;
        playback->metronome.ticks++;
        if (player->gallery.open) {
            galleryTick(player);
        } else if (playbackTick(player) && timelinePauseDue(player->visit.timeline)) {
            playback->paused = true;
        }
        playbackSync(player);
    }
}

void playbackAdvance(Player *player) {
    Playback *playback = &player->visit.playback;
    int64_t due = playback->running ? metronomeDue(&playback->metronome, player->now) : 0;
    if (due <= 0) return;
    Notice *notice = &player->notice;
    if (!notice->trouble && player->now - notice->since > NOTICE_SECONDS) notice->text[0] = '\0';
    if (playback->backwards) {
        playBackwards(player, due);
    } else {
        playForwards(player);
    }
    if (playback->running) metronomeSettle(&playback->metronome, player->now);
    player->surface.redraw = true;
}

void playbackPause(Player *player) {
    player->visit.playback.paused = true;
    player->visit.playback.backwards = false;
}

void playbackToggle(Player *player, int which) {
    (void)which;
    Playback *playback = &player->visit.playback;
    playback->paused = !playback->paused;
    playback->backwards = false;
}

void playbackReverse(Player *player, int which) {
    (void)which;
    Playback *playback = &player->visit.playback;
    playback->backwards = !playback->backwards && playerFrame(player) > 0;
    playback->paused = !playback->backwards;
}

void playbackShiftGear(Player *player, int faster) {
    int *gear = &player->visit.playback.gear;
    *gear = clampedInt(*gear + (faster ? 1 : -1), -HIGHEST_GEAR, HIGHEST_GEAR);
}
