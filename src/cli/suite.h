// One run of `plummet test`, as its three files share it: test.c finds the scenes and reports,
// judge.c runs one and saves its snapshots, and review.c asks a person about it.
#ifndef PLUMMET_CLI_SUITE_H
#define PLUMMET_CLI_SUITE_H

#include "check/report.h"
#include "cli/load.h"

#define SCENE_SUFFIX ".scene"
#define SNAPSHOT_SUFFIX ".snap"

typedef enum Mode { MODE_JUDGE, MODE_UPDATE, MODE_REVIEW } Mode;

// What a file of snapshots becomes once the whole update has proved complete. Empty, it goes.
typedef struct Pruning {
    size_t trial;
    Text path, text;
} Pruning;

typedef struct Suite {
    const Arguments *arguments;
    Mode mode;
    Sources sources;
    Trials trials;
    LIST(Pruning) prunings;
} Suite;

// Both fill in the last trial. `name` is a scene's file, a demo or "-".
bool judgeScene(Suite *suite, const char *name, Error *error);
// A file of snapshots whose scene is gone is obsolete as a whole.
bool judgeOrphan(Suite *suite, const char *path, Error *error);

// Shows each failure, and marks the snapshots that the person accepts as updated.
bool reviewTrial(Suite *suite, Trial *trial, const char *path, Error *error);

#endif
