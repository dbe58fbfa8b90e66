// Prints each scene file's state hash at frames along its run, through the real timeline.
#include <inttypes.h>
#include <stdio.h>

#include "timeline/timeline.h"

enum { FRAMES = 120, EVERY = 40, LARGEST_SCENE = 1 << 16 };

static bool printHashes(const char *path, Error *error) {
    static char text[LARGEST_SCENE];
    FILE *file = fopen(path, "rb");
    if (!file) return errorSet(error, ERROR_IO, "cannot read %s", path);
    Source source = {.name = path, .text = text, .length = fread(text, 1, sizeof text, file)};
    fclose(file);
    Scene scene;
    Timeline *timeline =
        sceneLoad(&scene, &source, 1, 0, error) ? timelineNew(&scene, error) : NULL;
    bool ran = timeline != NULL;
    for (int frame = EVERY; ran && frame <= FRAMES; frame += EVERY) {
        ran = timelineSeek(timeline, frame, error);
        if (ran) printf("%s %d %016" PRIx64 "\n", path, frame, worldHash(timelineWorld(timeline)));
    }
    timelineFree(timeline);
    return ran;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Error error;
        if (printHashes(argv[i], &error)) continue;
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
