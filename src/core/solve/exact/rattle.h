// Where an island rattles, its next event mostly comes long before a full step would end. A short
// step of the third order then does as well, for a third of the work.
#ifndef PLUMMET_CORE_RATTLE_H
#define PLUMMET_CORE_RATTLE_H

#include "core/solve/exact/island.h"

// With stage 0 already found, and a curve for each member. Returns whether it gave them paths.
bool rattleStride(Island *island);

#endif
