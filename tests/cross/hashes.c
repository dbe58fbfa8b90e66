// Prints each scene file's state hash at frames along its run, through the real timeline.
// Usage: hashes FRAMES SCENE...
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "timeline/timeline.h"

enum { HASHES = 3, LARGEST_SCENE = 1 << 16 };

static bool printHashes(const char *path, int frames, Error *error) {
    static char text[LARGEST_SCENE];
    FILE *file = fopen(path, "rb");
    if (!file) return errorSet(error, ERROR_IO, "cannot read %s", path);
    Source source = {.name = path, .text = text, .length = fread(text, 1, sizeof text, file)};
    fclose(file);
    Scene scene;
    Timeline *timeline =
        sceneLoad(&scene, &source, 1, 0, error) ? timelineNew(&scene, error) : NULL;
    bool ran = timeline != NULL;
    for (int part = 1; ran && part <= HASHES; part++) {
        int frame = frames * part / HASHES;
        ran = timelineSeek(timeline, frame, error);
        if (ran) printf("%s %d %016" PRIx64 "\n", path, frame, worldHash(timelineWorld(timeline)));
    }
    timelineFree(timeline);
    return ran;
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        Error error;
        if (printHashes(argv[i], (int)strtol(argv[1], NULL, 10), &error)) continue;
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    return 0;
}
