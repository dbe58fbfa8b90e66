// Running one scene as a test.
#ifndef PLUMMET_CHECK_TRIAL_H
#define PLUMMET_CHECK_TRIAL_H

#include "check/snapshot.h"
#include "timeline/timeline.h"

typedef enum Result {
    RESULT_PASSED,
    RESULT_FAILED,
    RESULT_BROKEN, // it could not be judged
    RESULT_UPDATED,
    RESULT_SKIPPED,
    RESULT_COUNT,
} Result;

// What came of one line of a scene, or of the whole scene. Its texts are safe to show.
typedef struct Outcome {
    Result result;
    Text name;   // "drop.scene:4: at 6 expect a.y=2"
    Text detail; // of all but a pass; each line ends with a newline
    int64_t frame;
    size_t shot; // its place among the shots, or NO_SHOT
} Outcome;

#define NO_SHOT SIZE_MAX

typedef struct Trial {
    Text path;
    LIST(Outcome) outcomes;
    size_t obsolete; // saved snapshots that no line asks for
    bool pruned;
} Trial;

// A scene's saved snapshots beside those that it gives now.
typedef struct Shots {
    Snapshots saved, taken;
    LIST(size_t) partners; // for each that is taken, its place among the saved, or NO_SHOT
    LIST(size_t) obsolete; // places among the saved
} Shots;

// Judges every check of a timeline at frame 0 against `shots->saved`, and fills in the rest of
// `shots`. With `colors`, every snapshot must have them; without, those that were saved with them.
// After a failure, the trial has the outcomes that were reached.
bool trialRun(Trial *trial, Timeline *timeline, Shots *shots, bool colors, Error *error);

// Adds an outcome for the scene as a whole. False when memory runs out.
bool trialAdd(Trial *trial, Result result, const char *detail);
size_t trialCount(const Trial *trial, Result result);
void trialFree(Trial *trial);

// Adds the file that holds each updated snapshot as it was taken and each other as it was saved.
void shotsWrite(Text *text, const Shots *shots, const Trial *trial, bool withObsolete);
void shotsFree(Shots *shots);

#endif
