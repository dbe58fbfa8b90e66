// Solving a crowd's contacts and links together: Gauss-Seidel sweeps with Nesterov's momentum,
// which is dropped whenever it overshoots. A load of N times the mass that it rests on then takes
// about sqrt(N) sweeps, where plain ones take N.
#ifndef PLUMMET_CORE_CROWD_SWEEPS_H
#define PLUMMET_CORE_CROWD_SWEEPS_H

#include "core/solve/crowd/batches.h"
#include "core/solve/crowd/joints.h"

// Costs are counted in sweeps of one batch, about 35 ns each.
typedef struct Sweeper {
    Batches *batches;
    Linkage *linkage;
    uint64_t work;     // in this tick, the links' aside
    uint32_t substeps; // so far
    double wasted;     // by earlier tries at it
    double carried;    // the work that carriers have done through contacts, in the crowd's units
} Sweeper;

// A residual is a change of speed in sizes a tick. Sweeps go on to `most` while it is above
// `tolerable`, and to `usual` while it is above `fine`.
typedef struct SweepLimits {
    double usual, most;
    float fine, tolerable;
    double factorings; // in which to find which ropes and limits hold
    double easings;    // the same, where the ropes are eased
} SweepLimits;

// Of one sweep.
double sweeperCost(const Sweeper *sweeper);
// In this tick so far, for everything.
double sweeperSpent(const Sweeper *sweeper);

// The contacts have been surveyed, and the links read. Their impulses stay in the lanes until
// sweeperCommit.
void sweeperSolve(Sweeper *sweeper, JointStep step, SweepLimits effort);
void sweeperCommit(Sweeper *sweeper, JointStep step);

#endif
