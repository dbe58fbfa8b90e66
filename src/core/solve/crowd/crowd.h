// The approximate half of the engine: bodies too many and too close to follow one impact at a time
// take short substeps together.
#ifndef PLUMMET_CORE_CROWD_H
#define PLUMMET_CORE_CROWD_H

#include "core/solve/crowd/substeps.h"

typedef struct Crowd {
    Slots slots;
    Batches batches;
    Linkage linkage;
    Islands islands;
    Substepper stepper;
    double heat, work; // of its last run; the heat still holds the potential of its forces
} Crowd;

// Moves the crowded movers to `tick->stopAt`. False where they start deep in each other and have
// not been `parted`. After earlier tries at the tick have `wasted` work, it tries less hard.
bool crowdRun(Crowd *crowd, Arena *arena, Nearby *nearby, Broadphase *broadphase, bool parted,
              double wasted);
// The work that that took.
static inline double crowdSpent(const Crowd *crowd) {
    return sweeperSpent(&crowd->stepper.sweeper);
}

// After the bodies are stored: adds the contacts to the world's memory, puts still islands to rest,
// and lets the bodies of small islands go back to the exact half.
void crowdSettle(Crowd *crowd);

void crowdFree(Crowd *crowd);
size_t crowdBytes(const Crowd *crowd);

#endif
