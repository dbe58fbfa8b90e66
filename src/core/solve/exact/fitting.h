// Turning the stages of a step into its members' paths.
#ifndef PLUMMET_CORE_FITTING_H
#define PLUMMET_CORE_FITTING_H

#include "core/solve/exact/island.h"

// For the step of length h that was last tried. Every member has its curve.
void islandFitPaths(Island *island, double h);
// For one of the third order, which leaves the pace of the longer steps as it was.
void islandFitShortPaths(Island *island, double h);
// For a step so short that the forces of its start do for all of it.
void islandFitParabolas(Island *island, double h);

#endif
