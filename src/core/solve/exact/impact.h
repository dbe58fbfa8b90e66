// Impacts: velocities change in an instant, by equal and opposite impulses.
#ifndef PLUMMET_CORE_IMPACT_H
#define PLUMMET_CORE_IMPACT_H

#include "core/solve/exact/island.h"

// Resolves the meeting of two free movers that stand at `now`, if it is a plain bounce at one
// point.
bool impactPlain(Arena *arena, Index a, Index b, double now);

// Constraints the pair wherever they touch and are not parting, with their islands gathered.
// Returns whether any of those points is closing.
bool impactJoin(Island *island, Index a, Index b);
// Whether the pair touch at a point that is closing.
bool impactIsDue(const Island *island, Index a, Index b);
// Solves the impulses of all the island's constraints together. False where it finds none.
bool impactSolve(Island *island);
// Friction may wedge what slides so that no finite forces can hold it (Painleve, 1895). It then
// stops by an impact with no meeting. False where nothing slides, or no impulses are found.
bool impactLock(Island *island);

#endif
