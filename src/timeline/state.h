// What a timeline is made of. Only this folder includes it.
#ifndef PLUMMET_TIMELINE_STATE_H
#define PLUMMET_TIMELINE_STATE_H

#include "timeline/acts.h"
#include "timeline/judge.h"
#include "timeline/run.h"

// Answers that were worked out for the present frame.
typedef struct Answers {
    StepRecord *record;
    Id recorded;
    int64_t recordFrame; // 0 while there is none
    Stage start, moment;
    bool startKnown;
    Text note, fork;
} Answers;

struct Timeline {
    Scene scene; // its script also holds the acts
    Acts acts;
    Judge judge;
    Run runs[RUN_KIND_COUNT];
    Stepper *stepper;
    size_t historyLimit;
    int64_t furthest;
    Answers answers;
};

// Moves the present, which after a failure is the last good frame.
bool timelineGo(Timeline *timeline, Goal goal, Error *error);
// Drops whatever was worked out from a script that has changed at this frame; see runForget.
void timelineForget(Timeline *timeline, int64_t frame, bool added);

#endif
