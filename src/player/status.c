#include "player/status.h"

#include "player/parts.h"

enum { STATE_COLUMNS = 14, CLOCK_COLUMNS = 23, LEAST_BAR_COLUMNS = 8, FIRST_SPAN_SECONDS = 10 };

// Below this share of real time, the slowness is worth telling.
#define SLOW_SHARE 0.95

static const char *titleOf(const Player *player) {
    const Text *title = &timelineScene(player->visit.timeline)->title;
    return title->length ? textString(title) : "plummet";
}

// With the gap after it.
static int titleColumns(const Player *player) {
    int columns = player->surface.size.columns;
    int room = columns - STATE_COLUMNS - CLOCK_COLUMNS;
    if (room > columns / 3) room = columns * 2 / 5 - 2;
    return room < LEAST_BAR_COLUMNS ? 0 : clampedInt(stringWidth(titleOf(player)) + 2, 0, room);
}

Rect statusBar(const Player *player) {
    int first = titleColumns(player) + STATE_COLUMNS + 1;
    int columns = player->surface.size.columns - CLOCK_COLUMNS - first - 2;
    return columns < LEAST_BAR_COLUMNS ? (Rect){0} : (Rect){first, 0, columns, 1};
}

// It depends on the present frame alone, and not on where the run has been, so that a frame always
// has the same screen.
int64_t statusSpan(const Player *player) {
    if (player->visit.pointer.drag == DRAG_SCRUB) return player->visit.pointer.span;
    const Settings *settings = &playerWorld(player)->settings;
    int64_t span =
        (int64_t)clamped(FIRST_SPAN_SECONDS * settings->rate * settings->playback, 10, MAX_FRAME);
    while (span <= playerFrame(player))
        span *= 2;
    return span;
}

int64_t statusFrameAt(const Player *player, int column) {
    Rect bar = statusBar(player);
    if (!bar.columns) return playerFrame(player);
    int cell = clampedInt(column - bar.column, 0, bar.columns);
    return (cell * statusSpan(player) + bar.columns - 1) / bar.columns;
}

static void drawBar(const Player *player, Grid *grid) {
    Rect bar = statusBar(player);
    if (!bar.columns) return;
    bool ascii = playerLook(player).glyphs == GLYPHS_ASCII;
    int64_t passed = playerFrame(player) * bar.columns / statusSpan(player);
    int cell = passed < bar.columns ? (int)passed : bar.columns - 1;
    gridPut(grid, bar.column - 1, 0, '[', FAINT);
    gridFill(grid, bar, ascii ? '-' : 0x2500, FAINT);
    gridFill(grid, (Rect){bar.column, 0, cell, 1}, ascii ? '=' : 0x2501, PLAIN);
    gridPut(grid, bar.column + cell, 0, '|', PLAIN);
    gridPut(grid, bar.column + bar.columns, 0, ']', FAINT);
}

static const char *stateWord(const Player *player) {
    const Visit *visit = &player->visit;
    if (visit->playback.backwards) return "rewind";
    if (visit->travel.errand) return "seeking";
    if (visit->playback.paused) return "paused";
    if (visit->playback.running) return "playing";
    return timelineIdle(visit->timeline) ? "at rest" : "waiting";
}

static void addState(const Player *player, Text *text) {
    int gear = player->visit.playback.gear;
    textAdd(text, stateWord(player));
    if (gear) textPrintf(text, " %s%dx", gear < 0 ? "1/" : "", 1 << abs(gear));
}

static void addWarning(const Player *player, Text *text) {
    const Playback *playback = &player->visit.playback;
    if (!playback->running) return;
    if (playback->metronome.share < SLOW_SHARE) {
        double percent = greater(100 * playback->metronome.share, 1);
        textPrintf(text, "slowed to %s%%: too heavy ", numberFixed(percent, 0).text);
    }
    textAdd(text, player->surface.link);
}

// The frame and the time stand together, so that a tick changes one short run of cells.
static void addClock(const Player *player, bool withTime, Text *text) {
    const World *world = playerWorld(player);
    double seconds = world->clock.seconds;
    textPrintf(text, "frame %lld", (long long)world->clock.frame);
    if (!withTime) return;
    bool ordinary = seconds < 1e5 && world->settings.rate <= 100;
    textPrintf(text, "  %s s", (ordinary ? numberFixed(seconds, 2) : numberShort(seconds, 4)).text);
}

void statusDraw(const Player *player, Grid *grid) {
    bool roomy = grid->columns >= STATE_COLUMNS + CLOCK_COLUMNS;
    Text text = {0};
    addClock(player, roomy, &text);
    int least = roomy ? CLOCK_COLUMNS : (int)sizeof "frame 9999";
    int clock = grid->columns - clampedInt((int)text.length, least, grid->columns);
    int state = titleColumns(player);
    gridText(grid, 0, 0, state - 2, STRONG, titleOf(player));

    Text words = {0};
    addWarning(player, &words);
    bool warns = words.length > 0;
    if (warns && clock - state <= (int)words.length) state = 0;
    if (!warns) addState(player, &words);
    if (!warns) drawBar(player, grid);
    Style style = warns || player->visit.playback.paused ? ACCENT : FAINT;
    if (warns) gridFill(grid, (Rect){state, 0, clock - state, 1}, ' ', PLAIN);
    gridText(grid, state, 0, clock - state - 1, style, textString(&words));
    gridText(grid, clock, 0, grid->columns, PLAIN, textString(&text));
    textFree(&words);
    textFree(&text);
}
