// An island's path under forces that change: adaptive steps of order 5 or 8, or see rattle.h.
#ifndef PLUMMET_CORE_RUNGEKUTTA_H
#define PLUMMET_CORE_RUNGEKUTTA_H

#include "core/solve/exact/island.h"

// With stage 0 already found, gives every member a path as long as the error allows, to the end of
// the tick at most. False where the forces cannot be found.
bool islandStride(Island *island);

#endif
