// Parting bodies that overlap, and bringing rods to their lengths, by moving them a little each
// tick and giving them no speed.
#ifndef PLUMMET_CORE_SEPARATE_H
#define PLUMMET_CORE_SEPARATE_H

#include "core/engine/nearby.h"

// A crowd's own contacts give a little. Only past this share of a body's size is it an overlap.
#define CROWD_OVERLAP 0.25

// The distance along the normal from a to b is to grow by `wanted`.
typedef struct Parting {
    Index a, b; // slots
    Vec normal;
    double wanted;
} Parting;

typedef struct Separator {
    LIST(Parting) partings;
    LIST(Vec) shifts;
} Separator;

// Moves the world's bodies, not the arena's movers, which must be loaded again.
void separateBodies(Separator *separator, Nearby *nearby, Arena *arena, Broadphase *broadphase);

#endif
