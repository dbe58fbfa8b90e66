#include "player/player.h"

#include <stdio.h>

#include "player/keys.h"
#include "player/mouse.h"
#include "player/parts.h"
#include "player/reloading.h"

Player *playerNew(Timeline *timeline, const PlayerOptions *options, double now, Error *error) {
    Player *player = calloc(1, sizeof *player);
    if (!player) {
        timelineFree(timeline);
        errorOutOfMemory(error);
        return NULL;
    }
    player->options = *options;
    player->now = now;
    player->surface = (Surface){.size = {DEFAULT_COLUMNS, DEFAULT_ROWS}, .redraw = true};
    player->holding.latch = options->latch;
    if (timeline) {
        playerVisit(player, timeline);
        savingBegin(player);
        player->visit.playback.paused |= options->paused;
        if (options->frame) travelTo(player, options->frame);
    } else {
        galleryOpen(player);
    }
    playbackSync(player);
    return player;
}

bool playerFinish(Player *player, Error *error) {
    return savingFinish(player, error);
}

void playerFree(Player *player) {
    if (!player) return;
    playerVisit(player, NULL);
    editorFree(&player->prompt.editor);
    free(player);
}

static void letGoOfEverything(Player *player) {
    if (player->gallery.open) return;
    mouseRelease(player);
    steeringLetGo(player);
}

static uint32_t codeOf(const Input *key) {
    bool types = key->code < CODE_LEFT;
    uint32_t shift = (key->modifiers & MODIFIER_SHIFT) && !types ? WITH_SHIFT : 0;
    return key->code | shift | (key->modifiers & MODIFIER_CONTROL ? WITH_CONTROL : 0);
}

static void handlePress(Player *player, const Input *key) {
    uint32_t code = codeOf(key);
    if (code == ('c' | WITH_CONTROL)) {
        player->surface.quit = true;
    } else if (code == ('z' | WITH_CONTROL)) {
        player->surface.suspend = player->options.canSuspend;
    } else if ((key->modifiers & MODIFIER_ALT) && key->code < CODE_LEFT) {
        // Esc and a key in quick succession look like this.
        keyPress(player, CODE_ESCAPE);
        keyPress(player, code);
    } else if (!keyPress(player, code) && player->prompt.open) {
        promptType(player, key);
    }
}

static int panesLeftOut(const Player *player) {
    if (player->gallery.open || !layoutFits(player->surface.size)) return 0;
    Look look = playerLook(player);
    Layout layout = playerLayout(player);
    return layoutPanesLeftOut(&layout, &look);
}

static bool isArrow(const Input *key) {
    return key->code >= CODE_LEFT && key->code <= CODE_DOWN;
}

static void handleKey(Player *player, const Input *key) {
    bool arrow = isArrow(key);
    if (key->stroke == STROKE_RELEASE) {
        if (arrow && !player->gallery.open) steeringRelease(player, (Arrow)(key->code - CODE_LEFT));
        return;
    }
    // A latch must not take a key that is still down for a second press.
    bool steers = keySituation(player) & (WITH_DRIVE | WITH_CANNON);
    if (key->stroke == STROKE_REPEAT && arrow && steers && player->holding.latch) return;
    player->notice.text[0] = '\0';
    bool leaves =
        key->code == 'q' || (key->modifiers & MODIFIER_CONTROL) || player->prompt.question;
    int leftOut = arrow ? 0 : panesLeftOut(player);
    if (leaves || layoutFits(player->surface.size)) handlePress(player, key);
    if (!arrow && panesLeftOut(player) > leftOut)
        playerTell(player, "Not every panel fits. Close one, or make the window larger.");
}

// Auto-repeat of an arrow that is already steering has nothing to show before the next tick.
static bool onlyKeepsHolding(const Player *player, const Input *input) {
    return input->kind == INPUT_KEY && isArrow(input) && input->stroke != STROKE_RELEASE &&
           player->visit.playback.running && !player->holding.latch &&
           player->holding.arrows[input->code - CODE_LEFT].held;
}

void playerHandle(Player *player, const Input *input, double now) {
    player->now = now;
    player->surface.redraw |= !onlyKeepsHolding(player, input);
    BuildMark mark = savingMark(player);
    switch (input->kind) {
    case INPUT_KEY: handleKey(player, input); break;
    case INPUT_MOUSE:
        if (layoutFits(player->surface.size)) mouseHandle(player, input);
        break;
    case INPUT_PASTE:
        if (player->prompt.open) promptType(player, input);
        break;
    case INPUT_FOCUS_LOST: letGoOfEverything(player); break;
    case INPUT_RESIZE:
        player->surface.size = (ScreenSize){input->column, input->row};
        player->visit.pointer.placed = false;
        break;
    }
    savingNoteBuilding(player, mark);
    playbackSync(player);
}

void playerAdvance(Player *player, double now) {
    player->now = now;
    if (player->visit.travel.errand) {
        travelAdvance(player);
    } else {
        playbackAdvance(player);
    }
    playbackSync(player);
}

PlayerWants playerWants(const Player *player) {
    const Visit *visit = &player->visit;
    unsigned situation = keySituation(player);
    PlayerWants wants = {
        .wake = INFINITY,
        .redraw = player->surface.redraw,
        .hover = situation & (WITH_CANNON | WITH_TOOLS),
        .keyReleases = situation & (WITH_CANNON | WITH_DRIVE),
        .quit = player->surface.quit,
        .suspend = player->surface.suspend,
    };
    if (visit->playback.running)
        wants.wake = metronomeWake(&visit->playback.metronome, player->now);
    if (visit->travel.errand) wants.wake = player->now;
    return wants;
}

void playerSetKeyReleases(Player *player, bool reported) {
    if (player->holding.releases && !reported) letGoOfEverything(player);
    player->holding.releases = reported;
}

void playerSetLinkStatus(Player *player, const char *status) {
    (void)snprintf(player->surface.link, sizeof player->surface.link, "%s", status ? status : "");
}

void playerSay(Player *player, const char *message) {
    playerTell(player, "%s", message);
}

void playerReload(Player *player) {
    reloadingStart(player, false);
    playbackSync(player);
}

void playerResume(Player *player, double now) {
    player->now = now;
    player->surface.suspend = false;
    player->surface.redraw = true;
    letGoOfEverything(player);
    player->visit.playback.running = false;
    playbackSync(player);
}
