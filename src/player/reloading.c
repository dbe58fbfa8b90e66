#include "player/reloading.h"

#include <string.h>

#include "player/parts.h"
#include "scene/syntax.h"

static Slice firstSource(const Scene *scene) {
    size_t length = scene->origins.count > 1 ? scene->origins.items[1].start : scene->loaded;
    return (Slice){textString(&scene->text), textString(&scene->text) + length};
}

static bool sceneIs(const Scene *scene, Slice text) {
    Slice own = firstSource(scene);
    return sliceLength(own) == sliceLength(text) &&
           memcmp(own.start, text.start, sliceLength(text)) == 0;
}

static bool isEcho(const Saving *saving, const Scene *scene) {
    return saving->written.length && sceneIs(scene, sliceOf(textString(&saving->written)));
}

bool reloadingIsCaughtUp(const Player *player, const char *path) {
    const PlayerHost *host = &player->options.host;
    Scene scene;
    Error error;
    if (!host->load || !host->load(host->context, path, &scene, &error)) return false;
    bool known = isEcho(&player->visit.saving, &scene) ||
                 sceneIs(&scene, firstSource(timelineScene(player->visit.timeline)));
    sceneFree(&scene);
    return known;
}

static bool loadAgain(Player *player, Scene *scene) {
    const PlayerHost *host = &player->options.host;
    const Saving *saving = &player->visit.saving;
    Error error;
    return host->load(host->context, saving->original ? NULL : saving->source.text, scene,
                      &error) ||
           playerComplain(player, &error);
}

bool reloadingRevert(Player *player) {
    Saving *saving = &player->visit.saving;
    if (!saving->fallback.timeline) return false;
    timelineFree(player->visit.timeline);
    player->visit.timeline = saving->fallback.timeline;
    saving->absorbed = saving->fallback.absorbed;
    saving->fallback = (Fallback){0};
    return true;
}

void reloadingSettle(Player *player) {
    Saving *saving = &player->visit.saving;
    if (player->visit.travel.errand) return;
    timelineFree(saving->fallback.timeline);
    saving->fallback = (Fallback){0};
}

// Acts that have been written into the file must not be done a second time.
static bool takeUp(Player *player, Scene *scene) {
    Visit *visit = &player->visit;
    Saving *saving = &visit->saving;
    steeringLetGo(player);
    pointerLetGo(player);
    int64_t frame = travelDestination(player);
    Error error;
    Timeline *fresh = timelineReload(visit->timeline, scene, !saving->absorbed, &error);
    if (!fresh) return playerComplain(player, &error);
    if (saving->fallback.timeline) {
        timelineFree(visit->timeline);
    } else {
        saving->fallback = (Fallback){visit->timeline, saving->absorbed};
    }
    visit->timeline = fresh;
    saving->absorbed = saving->shelved = false;
    textFree(&saving->written);
    buildingCancel(player, 0);
    playerTell(player, "Reloaded.");
    travelTo(player, frame);
    return true;
}

static bool reload(Player *player, const char *argument) {
    (void)argument;
    Scene scene;
    return loadAgain(player, &scene) && takeUp(player, &scene);
}

bool reloadingStart(Player *player, bool asked) {
    Saving *saving = &player->visit.saving;
    if (!player->options.host.load || !(saving->original || (asked && saving->source.text[0]))) {
        return asked && playerRefuse(player, "This scene has no file to read again.");
    }
    Scene scene;
    if (!loadAgain(player, &scene)) return false;
    bool echo = isEcho(saving, &scene);
    saving->absorbed |= echo;
    bool wanted = asked || !echo;
    bool loses = saving->absorbed && savingIsUnsaved(player);
    if (wanted && !loses) return takeUp(player, &scene);
    sceneFree(&scene);
    if (wanted)
        promptAsk(player, "Reload the file, and lose what you built since saving?", reload, "");
    return true;
}
