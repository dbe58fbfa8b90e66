// One future of a scene, and the only code that moves through it.
#ifndef PLUMMET_TIMELINE_RUN_H
#define PLUMMET_TIMELINE_RUN_H

#include "timeline/keyframes.h"
#include "timeline/tapes.h"

// All of a frame's cues.
#define WHOLE_FRAME UINT32_MAX

// A frame's changes to the world stand in one edit. It is closed after each stretch of cues and
// opened again for the next, so the bits are the same whether they came one by one or together.
typedef struct Edit {
    bool begun, open;
    double energy; // what worldBeginEdit gave
    double work;   // the ledger's, before worldEndEdit
} Edit;

// A place in a run.
typedef struct Cursor {
    Moment now;
    bool valid;
    uint32_t done; // the frame's cues that start before this have been obeyed
    Edit edit;
    EventList events; // of the step that led here...
    bool eventsKnown; // ...unless it came from a keyframe
} Cursor;

typedef struct Run {
    RunKind kind;
    Latest fork; // the line that a fork obeys
    Cursor present;
    Cursor scout; // looks at other frames, so that the present can stay
    Keyframes keyframes;
    Tapes tapes;
    int64_t wall; // the first frame that cannot be reached, or 0...
    Error why;    // ...and why
} Run;

// Where to go: a frame, and how many of its cues to obey.
typedef struct Goal {
    int64_t frame;
    uint32_t before; // a place in the scene's text, or WHOLE_FRAME
    int64_t steps;   // to take at most
} Goal;

Goal goalAt(int64_t frame);

// A failure can leave the cursor invalid; the next seek mends it.
bool runSeek(Timeline *timeline, Run *run, Cursor *cursor, Goal goal, Error *error);
// One frame on from a finished one. `watch` may be NULL; its events are the cursor's.
bool runStep(Timeline *timeline, Run *run, Cursor *cursor, Watch *watch, Error *error);
// The script has changed at a frame. If a cue was only `added` as its last, cursors there hold.
void runForget(Run *run, int64_t frame, bool added);
void runThin(Timeline *timeline, Run *run, int64_t around);
void runFree(Run *run);

#endif
