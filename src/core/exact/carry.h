// Carrying ties from one tick to the next, by way of the world.
#ifndef PLUMMET_CORE_CARRY_H
#define PLUMMET_CORE_CARRY_H

#include "core/exact/cluster.h"

// False where a rod is too far off its length to be put right at once.
bool tieLinks(Cluster *cluster);
// Contacts that lasted through the last tick go on, where they still touch and are at rest.
void tieRemembered(Cluster *cluster);
// Adds the contacts that last to the world's memory.
void rememberTies(const Cluster *cluster);

#endif
