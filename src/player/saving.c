#include "player/saving.h"

#include <stdio.h>
#include <string.h>

#include "player/looking.h"
#include "player/parts.h"
#include "player/reloading.h"

void savingFree(Saving *saving) {
    textFree(&saving->written);
    timelineFree(saving->fallback.timeline);
}

static void setPath(Line *line, const char *path) {
    if (line->text != path) (void)snprintf(line->text, sizeof line->text, "%s", path);
}

void savingBegin(Player *player) {
    Saving *saving = &player->visit.saving;
    saving->original = true;
    if (player->options.path) setPath(&saving->source, player->options.path);
    if (player->options.record) setPath(&saving->recording, player->options.record);
}

BuildMark savingMark(const Player *player) {
    const Timeline *timeline = player->visit.timeline;
    if (!timeline) return (BuildMark){0};
    const World *world = timelineWorld(timeline);
    return (BuildMark){timeline, timelineBuilding(timeline),
                       world->bodies.count + world->walls.count + world->links.count +
                           world->cannons.count};
}

// Trying out a value is play and not building, unless the tools are out.
void savingNoteBuilding(Player *player, BuildMark before) {
    BuildMark after = savingMark(player);
    if (after.timeline != before.timeline || after.building == before.building) return;
    if (after.building) player->visit.saving.shelved = false;
    if (after.building && (after.things != before.things || playerLook(player).tools)) {
        player->visit.saving.built = true;
    }
}

bool savingIsUnsaved(const Player *player) {
    const Saving *saving = &player->visit.saving;
    if (!saving->built || saving->recording.text[0] || !player->options.host.write) return false;
    uint64_t building = timelineBuilding(player->visit.timeline);
    return saving->shelved || (building != 0 && building != saving->saved);
}

typedef bool Writer(Timeline *timeline, Text *text, Error *error);

static bool writeWith(Player *player, Writer *writer, const char *path, Error *error) {
    const PlayerHost *host = &player->options.host;
    Saving *saving = &player->visit.saving;
    lookingPublish(player);
    Text text = {0};
    if (!writer(player->visit.timeline, &text, error) || !textCheck(&text, error) ||
        !host->write(host->context, path, textString(&text), text.length, error)) {
        textFree(&text);
        return false;
    }
    textFree(&saving->written);
    saving->written = text;
    saving->saved = timelineBuilding(player->visit.timeline);
    saving->built = saving->shelved = false;
    saving->absorbed |= strcmp(path, saving->source.text) == 0;
    return true;
}

static bool writeScene(Player *player, const char *path) {
    Error error;
    if (!writeWith(player, timelineWriteScene, path, &error)) return playerComplain(player, &error);
    setPath(&player->visit.saving.target, path);
    // A demo of the same name would be played instead.
    const char *quote = strpbrk(path, " ()&;") ? "\"" : "";
    playerTell(player, "Wrote %s. It opens with  plummet %s%s%s%s", path, quote,
               demoFind(path) ? "./" : "", path, quote);
    return true;
}

static bool startRecording(Player *player, const char *path) {
    Error error;
    if (!writeWith(player, timelineWriteRecording, path, &error))
        return playerComplain(player, &error);
    setPath(&player->visit.saving.recording, path);
    playerTell(player, "Recorded to %s. It is brought up to date when you leave.", path);
    return true;
}

bool savingFinish(Player *player, Error *error) {
    const char *path = player->visit.saving.recording.text;
    if (!*path || !player->options.host.write) return true;
    steeringLetGo(player);
    return writeWith(player, timelineWriteRecording, path, error);
}

// `worry` is why to ask before replacing the file, or NULL.
static bool writeOrAsk(Player *player, const char *path, const char *worry, Answer *write) {
    const PlayerHost *host = &player->options.host;
    if (!host->write) return playerRefuse(player, "Files cannot be written here.");
    if (!*path) return playerRefuse(player, "Give a name for the file, such as mine.scene.");
    if (!worry || !host->exists || !host->exists(host->context, path)) return write(player, path);
    Text question = {0};
    textPrintf(&question, "%s %s. Replace it?", path, worry);
    promptAsk(player, textString(&question), write, path);
    textFree(&question);
    return true;
}

const char *savingPath(const Player *player) {
    const Saving *saving = &player->visit.saving;
    return saving->target.text[0] ? saving->target.text : saving->source.text;
}

bool savingWrite(Player *player, const char *path) {
    const Saving *saving = &player->visit.saving;
    if (!*path) path = savingPath(player);
    bool own = strcmp(path, saving->target.text) == 0 || strcmp(path, saving->source.text) == 0;
    const char *worry = !own                                ? "exists"
                        : reloadingIsCaughtUp(player, path) ? NULL
                                                            : "has changed on disk";
    return writeOrAsk(player, path, worry, writeScene);
}

bool savingRecord(Player *player, const char *path) {
    const char *last = player->visit.saving.recording.text;
    if (!*path) path = last;
    return writeOrAsk(player, path, strcmp(path, last) == 0 ? NULL : "exists", startRecording);
}

void savingMarkSnapshot(Player *player, int which) {
    (void)which;
    lookingPublish(player);
    if (!playerAct(player, "snapshot")) return;
    const char *path = player->visit.saving.recording.text;
    playerTell(player, "Snapshot marked here. %s%s", *path ? "It will be in " : "",
               *path ? path : "Save the run with  :record FILE");
}

static bool finishVisit(Player *player) {
    Error error;
    return savingFinish(player, &error) || playerComplain(player, &error);
}

static bool openScene(Player *player, const char *name) {
    const PlayerHost *host = &player->options.host;
    size_t index = galleryFind(player, name);
    bool listed = index < galleryCount(player);
    if (!listed && !host->load)
        return playerRefuse(player, "The gallery has no scene of that name.");
    Scene scene;
    Error error;
    bool loaded = listed ? galleryLoad(player, index, &scene, &error)
                         : host->load(host->context, name, &scene, &error);
    Timeline *timeline = loaded ? timelineNew(&scene, &error) : NULL;
    if (!timeline) return playerComplain(player, &error);
    if (!finishVisit(player)) {
        timelineFree(timeline);
        return false;
    }
    playerVisit(player, timeline);
    if (!listed) setPath(&player->visit.saving.source, name);
    return true;
}

static bool quit(Player *player, const char *argument) {
    (void)argument;
    player->surface.quit = true;
    return true;
}

static bool openGallery(Player *player, const char *argument) {
    (void)argument;
    if (!finishVisit(player)) return false;
    galleryOpen(player);
    return true;
}

static bool leaveOrAsk(Player *player, const char *question, Answer *leave, const char *argument) {
    if (!savingIsUnsaved(player)) return leave(player, argument);
    promptAsk(player, question, leave, argument);
    return true;
}

#define UNSAVED "What you built is unsaved (W saves it). "

bool savingOpen(Player *player, const char *name) {
    if (!*name) return playerRefuse(player, "Give a demo's name or a file. Tab lists the demos.");
    return leaveOrAsk(player, UNSAVED "Leave it?", openScene, name);
}

void savingQuit(Player *player, int which) {
    (void)which;
    leaveOrAsk(player, UNSAVED "Quit anyway?", quit, "");
}

void savingLeaveForGallery(Player *player, int which) {
    (void)which;
    leaveOrAsk(player, UNSAVED "Leave it?", openGallery, "");
}
