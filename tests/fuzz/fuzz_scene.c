// Reads any bytes as a scene. What is accepted must be written as a scene that is accepted too.
#include <stdio.h>

#include "scene/complete.h"
#include "scene/writer.h"

enum { FEW_BODIES = 200 };

static void require(bool holds, const char *what, const char *text) {
    if (holds) return;
    fprintf(stderr, "%s\n%s\n", what, text);
    abort();
}

static void writeAndRead(const Scene *scene) {
    Text text = {0};
    Error error;
    require(sceneWrite(scene, &scene->stage, BEFORE_SCRIPT, &text, &error), "cannot write", "");
    Scene again;
    bool loaded = sceneLoadText(&again, "written", text.bytes, &error);
    require(loaded, error.message, text.bytes);
    require(worldHash(&again.stage.world) == worldHash(&scene->stage.world), "changed", text.bytes);
    sceneFree(&again);
    textFree(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = {.name = "fuzz", .text = (const char *)data, .length = size};
    Scene scene;
    Error error;
    Text text = {0};
    if (sceneLoad(&scene, &source, 1, FEW_BODIES, &error)) {
        writeAndRead(&scene);
        completeLine(&scene.stage, textString(&scene.title), &text);
        sceneFree(&scene);
    } else {
        for (const char *at = error.message; *at; at++) {
            require((unsigned char)*at >= ' ', "a control character", error.message);
        }
    }
    textFree(&text);
    return 0;
}
