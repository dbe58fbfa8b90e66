// Brakes in an island. Along one path a braked body either slides, with the force against its
// velocity, or is held, with the force against whatever pushes it. One that has only just broken
// away still counts as held: the direction of so small a velocity changes too fast to follow.
#ifndef PLUMMET_CORE_HOLDING_H
#define PLUMMET_CORE_HOLDING_H

#include "core/solve/exact/island.h"

bool holdingHasBrake(const Island *island);

// Stops each braked member whose speed is only rounding.
void holdingStop(Island *island);

// Sets the members' starts from their motions, with each slow braked one as held. Returns whether
// any of those moves, so that holdingConfirm has to be asked once the accelerations are known.
bool holdingPresume(Island *island);
// Lets those slide that are not gathering speed. Returns whether there were none.
bool holdingConfirm(Island *island);

// As solverSolve, with the forces of the held members' brakes too.
bool holdingSolve(Island *island, int stage);

// Whether by this time a sliding member has stopped, or a held one has got going.
bool holdingChangesBy(const Island *island, double time);
// Notes the force on the body that is being explained, as last found.
void holdingNote(const Island *island);

#endif
