#include "core/solve/exact/stages.h"

#include "core/solve/exact/dynamics.h"
#include "core/solve/exact/margins.h"
#include "core/solve/exact/schemes.h"
#include "core/solve/path.h"

// What the slopes add over `stage`'s share of a step of length h.
UNROLLED Triple gainAt(const Scheme *scheme, const Triple *slopes, int stage, double h) {
    Triple gain = blendChange(slopes, scheme->weights[stage], stage);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        gain.at[i] = (gain.at[i] + scheme->shares[stage] * slopes[0].at[i]) * h;
    return gain;
}

UNROLLED void moveToStage(const Scheme *scheme, Member *member, int stage, double h) {
    Triple moved = gainAt(scheme, member->speeds, stage, h);
    Triple gained = gainAt(scheme, member->accelerations, stage, h);
    const Mover *start = colliderMover(&member->collider);
    Motion *motion = &member->collider.motion;
    motion->position = vecAdd(start->position, (Vec){moved.at[0], moved.at[1]});
    motion->velocity = vecAdd(start->velocity, (Vec){gained.at[0], gained.at[1]});
    motion->acceleration = start->acceleration;
    motion->angle = start->angle + moved.at[2];
    motion->spin = start->spin + gained.at[2];
    motion->angularAcceleration = 0;
    motion->facing = moverFacingAt(start, motion->angle);
    member->earlierForces = member->forces;
}

static void weighForces(Island *island, const double *weights, int stage) {
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraint->link) continue;
        if (stage == 1) constraint->meanForce = vecScale(constraint->forces[1], weights[0]);
        constraint->meanForce =
            vecAddScaled(constraint->meanForce, constraintForce(constraint, 1), weights[stage]);
    }
}

static bool hasSwitched(const Island *island) {
    return island->following && island->signs != island->firstSwitching.signs;
}

UNROLLED StepOutcome tryStages(const Scheme *scheme, Island *island, double h, unsigned heed) {
#pragma GCC unroll 12
    for (int stage = 1; stage <= scheme->last; stage++) {
        island->time = island->now + scheme->shares[stage] * h;
        for (size_t i = 0; i < island->members.count; i++)
            moveToStage(scheme, &island->members.items[i], stage, h);
        bool solved = islandAccelerate(island, stage);
        if (heed & HEED_SWITCHES && hasSwitched(island)) return STEP_SWITCHED;
        if (!solved) return STEP_UNSOLVED;
        if (heed & HEED_MARGINS && !marginsAreClear(island, stage)) return STEP_NEAR_CHANGE;
        if (island->arena->tick->record) weighForces(island, scheme->weights[scheme->end], stage);
    }
    return STEP_TAKEN;
}

StepOutcome islandTryStep(Island *island, double h, unsigned heed) {
    return island->eighthOrder ? tryStages(&EIGHTH_ORDER, island, h, heed)
                               : tryStages(&FIFTH_ORDER, island, h, heed & HEED_SWITCHES);
}

StepOutcome islandTryShortStep(Island *island, double h) {
    return tryStages(&THIRD_ORDER, island, h, 0);
}

void islandForgetForces(Island *island) {
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        constraint->normal = constraint->startNormal;
        constraint->tangent = constraint->startTangent;
    }
}
