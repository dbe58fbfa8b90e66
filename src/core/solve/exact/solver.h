// Solving a few constraints at once, to full precision. The same solver finds forces (from
// accelerations), impulses (from velocities) and small corrections of place.
#ifndef PLUMMET_CORE_SOLVER_H
#define PLUMMET_CORE_SOLVER_H

#include "core/solve/exact/direct.h"
#include "core/solve/exact/newton.h"
#include "core/solve/exact/pivoting.h"

typedef struct Solver {
    LIST(SolverRow) rows;
    LIST(Triple) motion;  // for each slot. In: as if free; out: constrained
    LIST(Triple) free;    // as it came in
    LIST(Triple) inverse; // mass, mass and inertia
    Newton newton;
    Pivoting pivoting;
    Direct direct;
    Budget budget; // it gives up once this is spent
    bool outOfMemory;
} Solver;

static inline double rowMeasure(const Solver *solver, const SolverRow *row) {
    return rowMeasureOf(row, solver->motion.items);
}

// False where it finds no answer. Misses below `negligible` count as met.
bool solverSolve(Solver *solver, double negligible);

void solverFree(Solver *solver);
size_t solverBytes(const Solver *solver);

#endif
