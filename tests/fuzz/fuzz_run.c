// Steps any scene that is accepted: its numbers stay finite, and going back gives the same bits.
// Its notes are typed at the prompt on the way.
#include <stdio.h>
#include <string.h>

#include "timeline/timeline.h"

enum { FEW_BODIES = 24, FRAMES = 12 };

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s\n", what);
    abort();
}

static void checkFinite(const World *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        const Body *body = &world->bodies.items[i];
        require(isfinite(body->position.x) && isfinite(body->position.y) && isfinite(body->angle) &&
                    isfinite(body->velocity.x) && isfinite(body->velocity.y) &&
                    isfinite(body->spin),
                "a body's numbers are not finite");
    }
}

static void typeNotes(Timeline *timeline) {
    Text notes = {0};
    textAdd(&notes, textString(&timelineScene(timeline)->notes));
    Error error;
    for (char *line = notes.bytes, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        timelineAct(timeline, line, &error);
    }
    textFree(&notes);
}

static void play(Timeline *timeline) {
    Error error;
    while (timelineFrame(timeline) < FRAMES && timelineStep(timeline, &error)) {
        checkFinite(timelineWorld(timeline));
        if (timelineFrame(timeline) == 2) typeNotes(timeline);
    }
    int64_t frame = timelineFrame(timeline);
    uint64_t hash = worldHash(timelineWorld(timeline));
    timelineRecord(timeline, ID_FIRST_THING, &error);
    require(timelineSeek(timeline, 0, &error) && timelineSeek(timeline, frame, &error),
            "no way back");
    require(hash == worldHash(timelineWorld(timeline)), "a replay gave other bits");
    Text text = {0};
    require(timelineWriteScene(timeline, &text, &error), "cannot write the scene");
    require(timelineWriteRecording(timeline, &text, &error), "cannot write the recording");
    textFree(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = {.name = "fuzz", .text = (const char *)data, .length = size};
    Scene scene;
    Error error;
    if (!sceneLoad(&scene, &source, 1, FEW_BODIES, &error)) return 0;
    Timeline *timeline = timelineNew(&scene, &error);
    if (timeline) play(timeline);
    timelineFree(timeline);
    return 0;
}
