// Estimating the error of an island's step.
#ifndef PLUMMET_CORE_EXACT_ERRORS_H
#define PLUMMET_CORE_EXACT_ERRORS_H

#include "core/solve/exact/island.h"

// Estimated errors over those allowed.
typedef struct ErrorRatios {
    double end;   // at the end of the step
    double worst; // there or on the way
} ErrorRatios;

// Of the step of length h that was last tried.
ErrorRatios islandErrorRatios(const Island *island, double h);
// Of one of the third order.
double islandShortErrorRatio(const Island *island, double h);
// A contact holds only to within a skin, so such an island's steps are never loosened further.
bool islandTouches(const Island *island);

#endif
