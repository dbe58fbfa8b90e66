// Newton's second law for an island: the applied forces, and those that keep its constraints.
#ifndef PLUMMET_CORE_DYNAMICS_H
#define PLUMMET_CORE_DYNAMICS_H

#include "core/solve/exact/island.h"

// From the members' motions, sets their speeds, accelerations and heating at `stage`, and the
// constraints' forces. False where no forces can keep the constraints.
bool islandAccelerate(Island *island, int stage);

// The force that a contact or a rigid row puts on one of its ends, as last found.
Vec constraintForce(const Constraint *constraint, int end);

// Takes out the drift, of a few skins at most, that rounding leaves in the constraints, and decides
// which contacts slide.
void islandProject(Island *island);
// Its first half: gives the solver the members' free accelerations, and the constraints' rows.
bool islandLoad(Island *island, int stage);

#endif
