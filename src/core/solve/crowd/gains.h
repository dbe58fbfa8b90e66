// Links that are too quick for the substeps can make energy. This keeps count of it, and warns.
#ifndef PLUMMET_CORE_CROWD_GAINS_H
#define PLUMMET_CORE_CROWD_GAINS_H

#include "core/solve/crowd/linkage.h"

// Once a tick stands, in which the crowd has lost `heat` and been given `work`.
void gainsWatch(const Linkage *linkage, double heat, double work);

#endif
