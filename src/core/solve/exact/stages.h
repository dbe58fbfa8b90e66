// Trying one Runge-Kutta step of an island whose stage 0 is known. Its stages stay in the members.
#ifndef PLUMMET_CORE_STAGES_H
#define PLUMMET_CORE_STAGES_H

#include "core/solve/exact/island.h"

typedef enum StepOutcome {
    STEP_TAKEN,
    STEP_UNSOLVED,    // no forces were found for a stage
    STEP_SWITCHED,    // it passes a step or a corner of a formula
    STEP_NEAR_CHANGE, // see margins.h
} StepOutcome;

enum { HEED_SWITCHES = 1, HEED_MARGINS = 2 };

// Of the fifth order or the eighth, as the island says.
StepOutcome islandTryStep(Island *island, double h, unsigned heed);
// Of the third.
StepOutcome islandTryShortStep(Island *island, double h);
// Those of a step that ran wild would be a ruinous first guess for the next.
void islandForgetForces(Island *island);

#endif
