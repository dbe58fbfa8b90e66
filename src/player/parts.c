#include "player/parts.h"

#include <stdarg.h>
#include <stdio.h>

#include "player/footer.h"

const World *playerWorld(const Player *player) {
    return timelineWorld(player->visit.timeline);
}

int64_t playerFrame(const Player *player) {
    return timelineFrame(player->visit.timeline);
}

Layout playerLayout(const Player *player) {
    Look look = playerLook(player);
    return layoutFor(player->surface.size, &playerWorld(player)->settings, &look,
                     footerNoteRows(player));
}

Look playerLook(const Player *player) {
    Look scene = player->visit.timeline ? *timelineLook(player->visit.timeline) : lookDefault();
    Look look = outlookApply(&player->visit.outlook, &scene);
    if (!player->options.unicode) look.glyphs = GLYPHS_ASCII;
    return look;
}

void playerSetLook(Player *player, const Look *look) {
    Look before = playerLook(player);
    outlookChoose(&player->visit.outlook, &before, look);
}

bool playerAct(Player *player, const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Error error;
    return playerActed(player, timelineAct(player->visit.timeline, line, &error), &error);
}

bool playerActed(Player *player, bool done, const Error *error) {
    if (!done) return playerComplain(player, error);
    player->visit.playback.backwards = false;
    player->visit.travel.errand = ERRAND_NONE;
    steeringSync(player);
    steeringDropStaleArrows(player);
    pointerDropStaleGrab(player);
    return true;
}

void playerTell(Player *player, const char *format, ...) {
    player->notice = (Notice){.since = player->now};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(player->notice.text, sizeof player->notice.text, format, arguments);
    va_end(arguments);
    player->surface.redraw = true;
}

bool playerComplain(Player *player, const Error *error) {
    playerTell(player, "%s", error->message);
    player->notice.trouble = true;
    return false;
}

bool playerRefuse(Player *player, const char *reason) {
    Error error;
    errorSet(&error, ERROR_INPUT, "%s", reason);
    return playerComplain(player, &error);
}

void playerVisit(Player *player, Timeline *timeline) {
    Visit *visit = &player->visit;
    Outlook outlook = outlookForNextScene(&visit->outlook);
    timelineFree(visit->timeline);
    savingFree(&visit->saving);
    *visit = (Visit){.timeline = timeline, .outlook = outlook};
    visit->playback.paused = timeline && timelinePauseDue(timeline);
    holdingClear(&player->holding);
}

double playerClock(const Player *player) {
    const PlayerHost *host = &player->options.host;
    return host->clock ? host->clock(host->context) : 0;
}
