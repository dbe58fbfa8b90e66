// The runs that are on show: the main one, a fork if there is one, and the ghost if it is on.
#ifndef PLUMMET_VIEW_RUNS_H
#define PLUMMET_VIEW_RUNS_H

#include "timeline/timeline.h"

// What the screen calls each.
extern const char *const RUN_WORDS[RUN_KIND_COUNT];

typedef struct Runs {
    const Stage *stages[RUN_KIND_COUNT]; // NULL for one that is not on show
    bool blownUp[RUN_KIND_COUNT];
} Runs;

// Another run's blow-up is no failure: this one goes on without it.
bool runsFind(Runs *runs, Timeline *timeline, const Look *look, Error *error);

#endif
