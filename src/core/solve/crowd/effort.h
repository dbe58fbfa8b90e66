// How hard a crowd tries: its substeps, and the sweeps of each solve. A small crowd can afford to
// be all but exact, and a large one does what keeps it rigid. Every limit is a count.
#ifndef PLUMMET_CORE_CROWD_EFFORT_H
#define PLUMMET_CORE_CROWD_EFFORT_H

#include "core/solve/crowd/sweeps.h"

// Substeps in a tick, where contacts pass each other at `haste` sizes a tick and the forces could
// use `wanted`.
double effortSubsteps(const Sweeper *sweeper, float haste, double wanted);
// The most that a tick may take.
double effortMostSubsteps(const Sweeper *sweeper);
// Whether the joints have had their part of the frame, so that only a bound is worth more work.
bool effortIsSpent(const Linkage *linkage);
// Whether a net that is too large to be sure of its bounds has had all that the frame allows.
bool effortIsExhausted(const Linkage *linkage);
// For how long a search for pairs should hold good.
double effortSpan(const Slots *slots);
// The overlap that is left alone, as a share of the smaller size.
float effortOverlap(const Slots *slots);
// Likewise of a joint. What a new crowd leaves, its substeps go on to mend with speed.
double effortStretch(const Linkage *linkage, bool cold);

// A cold start is one with no forces to start from.
SweepLimits effortForStep(const Sweeper *sweeper, const ContactSurvey *survey, float time,
                          bool cold);
// For an impact with this share of the crowd's kinetic energy. Tolerances are shares of its speed,
// and `most` is 0 where it is to be taken as an impact of two.
SweepLimits effortForImpact(const Sweeper *sweeper, float time, double share);
SweepLimits effortForProjection(const Sweeper *sweeper, float overlap, bool brief);

#endif
