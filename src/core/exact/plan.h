// Choosing a cluster's paths from now until its ties next change.
#ifndef PLUMMET_CORE_PLAN_H
#define PLUMMET_CORE_PLAN_H

#include "core/exact/cluster.h"

// Gives a parabola to a mover that has no ties and feels only steady forces; false for any other.
bool planFlight(const Cluster *cluster, Index mover);

// Cuts the contacts that have opened, or run off their face.
void planCutParted(Cluster *cluster);

// False where the cluster is too hard to solve exactly.
bool planCluster(Cluster *cluster);

#endif
