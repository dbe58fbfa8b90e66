// The crowd's inner loops, eight contacts at a time. They use AVX2 where the processor has it;
// every lane does the same plain arithmetic on any processor, so the bits do not depend on that.
// Numbers are floats in the crowd's own units: see Scale.
#ifndef PLUMMET_CORE_LANES_H
#define PLUMMET_CORE_LANES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 8 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(16)));

// x, y, angle, and a spare.
typedef float Quad __attribute__((vector_size(4 * sizeof(float))));

// One body.
typedef struct Slot {
    Quad speed; // the spare is its inverse mass
    Quad moved; // since its contacts were measured; the spare is its inverse inertia
    Quad push;  // the speed that it gains each substep, from forces and from its contacts so far
    Quad sent;  // `speed` as the contacts received it, so that their change can be told
} Slot;

// Changes a speed in a way that the contacts will not take for their own.
static inline void slotNudge(Slot *slot, double x, double y, double turn) {
    Quad change = {(float)x, (float)y, (float)turn, 0};
    slot->speed += change;
    slot->sent += change;
}

// Contacts that share no body that can move.
typedef struct Batch {
    uint32_t a[LANES], b[LANES]; // slots
    Lanes normalX, normalY, distance;
    Lanes normalLeverA, normalLeverB, tangentLeverA, tangentLeverB;
    Lanes normalMass, tangentMass, friction;
    Lanes pushed, rubbed; // the impulse of each substep
} Batch;

// A contact as a damped spring, integrated implicitly (Catto, "Soft Constraints", 2011).
typedef struct Softness {
    float pushOut;     // speed for each unit of overlap
    float firmness;    // share of the rigid impulse that is given
    float hardLanding; // an open contact that closes faster than this is an impact
} Softness;

// Solves batches in turn until it comes to one with an impact, whose number it returns, with a bit
// for each such lane in `impacts`. `first` itself is solved regardless where `impacts` has any.
size_t lanesSolve(Slot *slots, Batch *batches, const uint32_t *order, size_t first, size_t end,
                  const Softness *softness, unsigned *impacts);

// Ends a substep, moving each body no farther than its margin, and begins the next. Returns whether
// that one will keep every body within its margin; `sent - push` are the speeds between the two.
bool lanesMove(Slot *slots, const Quad *margins, size_t count);

#endif
