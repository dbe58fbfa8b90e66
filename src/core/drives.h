// What held keys and a grabbing hand do to bodies during a step.
#ifndef PLUMMET_CORE_DRIVES_H
#define PLUMMET_CORE_DRIVES_H

#include "core/tick.h"

// A drive as its recipe has it: the new vx, in one jump.
void driveVelocity(Tick *tick, Body *body);
// For the accurate engine: the same change, as a push that lasts the tick where it can be one.
void driveSmoothly(Tick *tick, Body *body);
void driveJump(Tick *tick, Body *body);
// Adds the hand's pull to the grabbed body's push.
void driveByHand(Tick *tick, Body *body);
void driveCannons(World *world);

#endif
