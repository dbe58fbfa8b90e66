// Newton's second law for a cluster: the applied forces, and those that keep its ties.
#ifndef PLUMMET_CORE_DYNAMICS_H
#define PLUMMET_CORE_DYNAMICS_H

#include "core/exact/cluster.h"

// From the members' motions, sets their speeds, accelerations and heating at `stage`, and the ties'
// forces. False where no forces can keep the ties.
bool clusterAccelerate(Cluster *cluster, int stage);

// The force that a rod or contact puts on its `b`, as last found.
Vec bondForce(const Cluster *cluster, const Bond *bond);

// Takes out the drift, of a few skins at most, that rounding leaves in the ties, and decides which
// contacts slide.
void clusterTrue(Cluster *cluster);

#endif
