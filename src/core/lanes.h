// The crowd's inner loops, four contacts at a time. They use AVX2 where the processor has it; every
// lane does the same plain arithmetic on any processor, so the bits do not depend on that.
#ifndef PLUMMET_CORE_LANES_H
#define PLUMMET_CORE_LANES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 4 };

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8)));

// One body. The first three lanes are x, y and angle.
typedef struct Slot {
    Lanes speed; // the last lane is its inverse mass
    Lanes moved; // since its contacts were measured; the last lane is its inverse inertia
    Lanes push;  // the speed that it gains each substep, from forces and from its contacts so far
    Lanes sent;  // `speed` as the contacts received it, so that their change can be told
} Slot;

// Changes a speed in a way that the contacts will not take for their own.
static inline void slotNudge(Slot *slot, double x, double y, double turn) {
    Lanes change = {x, y, turn, 0};
    slot->speed += change;
    slot->sent += change;
}

// Four contacts that share no body that can move.
typedef struct Batch {
    uint32_t a[LANES], b[LANES]; // slots
    Lanes normalX, normalY, distance;
    Lanes normalLeverA, normalLeverB, tangentLeverA, tangentLeverB;
    Lanes normalMass, tangentMass, friction;
    Lanes pushed, rubbed; // the impulse of each substep
} Batch;

// A contact as a damped spring, integrated implicitly (Catto, "Soft Constraints", 2011).
typedef struct Softness {
    double closing;     // 1 / substep: an open gap may just close
    double pushOut;     // speed for each unit of overlap
    double firmness;    // share of the rigid impulse that is given
    double hardLanding; // an open contact that closes faster than this is an impact
} Softness;

// Solves batches in turn until it comes to one with an impact, whose number it returns, with a bit
// for each such lane in `impacts`. `first` itself is solved regardless where `impacts` has any.
size_t lanesSolve(Slot *slots, Batch *batches, const uint32_t *order, size_t first, size_t end,
                  const Softness *softness, unsigned *impacts);

// Ends a substep: moves each body, no farther than its margin. Then, unless this is the `last` or
// the next would take some body past its margin, begins another and returns true.
bool lanesMove(Slot *slots, const double *margins, const double *turnMargins, size_t count,
               double h, bool last);

#endif
