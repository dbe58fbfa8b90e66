// Impacts: velocities change in an instant, by equal and opposite impulses.
#ifndef PLUMMET_CORE_IMPACT_H
#define PLUMMET_CORE_IMPACT_H

#include "core/exact/cluster.h"

// Resolves the meeting of two free movers that stand at `now`, if it is a plain bounce at one
// point.
bool impactPlain(Arena *arena, Index a, Index b, double now);

// Ties the pair wherever they touch and are not parting, with their clusters gathered. Returns
// whether any of those points is closing.
bool impactJoin(Cluster *cluster, Index a, Index b);
// Whether the pair touch at a point that is closing.
bool impactIsDue(const Cluster *cluster, Index a, Index b);
// Solves the impulses of all the cluster's ties together. False where it finds none.
bool impactSolve(Cluster *cluster);

#endif
