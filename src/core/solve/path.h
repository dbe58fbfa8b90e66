// Reading a mover's path, and moving it along.
#ifndef PLUMMET_CORE_PATH_H
#define PLUMMET_CORE_PATH_H

#include "base/maths.h"
#include "core/solve/broadphase.h"
#include "core/solve/mover.h"

// x + v t + a t^2 / 2, which is the whole of a path that is not curved.
static inline Vec parabolaAt(const Mover *mover, double time) {
    double t = time - mover->since;
    return vecAddScaled(vecAddScaled(mover->position, mover->velocity, t), mover->acceleration,
                        t * t / 2);
}

static inline Vec moverFacingAt(const Mover *mover, double angle) {
    if (moverIsRound(mover) || angle == 0) return mover->facing;
    return vecRotate(mover->facing, turnFromRadians(angle));
}

// Where it is at `since`.
Motion moverMotion(const Mover *mover);
static inline Collider moverCollider(const Mover *mover, Index index) {
    return (Collider){index, &mover->geometry, moverMotion(mover)};
}

Motion pathMotion(const Arena *arena, const Mover *mover, double time);
double pathAngularAcceleration(const Arena *arena, const Mover *mover, double time);

static inline bool pathIsStill(const Mover *mover) {
    return !mover->curved && vecIsZero(mover->velocity) && mover->spin == 0 &&
           vecIsZero(mover->acceleration);
}

// The most that the terms beyond the parabola add to the acceleration of any of its points.
double pathWobble(const Arena *arena, const Mover *mover);
// A box around it where it stands, widened by `margin`.
Bounds moverBounds(const Mover *mover, double margin);
// A box around everywhere it goes from `since` to `until`.
Bounds pathBounds(const Arena *arena, const Mover *mover);

// Moves `since` on to `time`, telling of any apex or rest and booking heat and work on the way.
// A curved path ends there.
void pathAdvance(Arena *arena, Index index, double time);

#endif
