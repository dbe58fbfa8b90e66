#include "core/solve/exact/rattle.h"

#include "core/solve/exact/errors.h"
#include "core/solve/exact/fitting.h"
#include "core/solve/exact/holding.h"
#include "core/solve/exact/stages.h"

static const double FIRST_STRIDE = 2e-3; // of a tick

enum { MOST_STRIDES = 5, MOST_TRIES = 2 }; // to the event that is expected; at one step

static double *strideOf(const Island *island, size_t member) {
    Index curve = memberMover(island, &island->members.items[member])->curve;
    return &island->arena->curves.items[curve].shortStride;
}

static double leastStride(const Island *island) {
    double least = INFINITY;
    for (size_t i = 0; i < island->members.count; i++)
        if (*strideOf(island, i) > 0) least = lesser(least, *strideOf(island, i));
    return isinf(least) ? FIRST_STRIDE * island->arena->tick->dt : least;
}

// How soon a sliding contact would stop, as it slows now.
static double timeToGrip(const Island *island) {
    double soonest = INFINITY;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *contact = islandConstraint(island, i);
        if (contact->link || !contact->rubs || contact->grip != GRIP_SLIDING) continue;
        const SolverRow *row = &island->solver.rows.items[contact->row + 1];
        double slowing = row->target - rowMeasure(&island->solver, row);
        if (slowing * contact->gap.slip > 0) soonest = lesser(soonest, contact->gap.slip / slowing);
    }
    return soonest;
}

bool rattleStride(Island *island) {
    const Tick *tick = island->arena->tick;
    // Formulas, liquids and brakes have jumps, which only the full steps look for.
    if (island->following || tick->world->zones.count > 0 || holdingHasBrake(island) ||
        islandMeetsAtOnce(island))
        return false;
    double stride = leastStride(island);
    double grip = timeToGrip(island);
    if (lesser(grip, island->brief) > MOST_STRIDES * stride) return false;
    double h =
        lesser(lesser(stride, 1.5 * grip + INSTANT_STRIDE * tick->dt), tick->end - island->now);
    for (int tries = 0; tries < MOST_TRIES && islandTryShortStep(island, h) == STEP_TAKEN;
         tries++) {
        double ratio = islandShortErrorRatio(island, h);
        // The error goes as h^3, and the 3/8 power is near enough to its root.
        double root = sqrt(sqrt(sqrt(ratio + 1e-12)));
        double suited = h * clamped(0.7 / (root * root * root), 0.1, 2);
        if (h == stride || ratio > 1) stride = suited;
        for (size_t i = 0; i < island->members.count; i++)
            *strideOf(island, i) = stride;
        if (ratio <= 1) {
            islandFitShortPaths(island, h);
            return true;
        }
        h = stride;
    }
    islandForgetForces(island);
    return false;
}
