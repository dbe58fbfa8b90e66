// What a crowd's links do in one substep. Rigid rows aim at no error at its end, as in SHAKE, and
// elastic ones push as in leapfrog, so neither damps a swing.
#ifndef PLUMMET_CORE_CROWD_JOINTS_H
#define PLUMMET_CORE_CROWD_JOINTS_H

#include "core/solve/crowd/aims.h"

// Errors past this share of their row's size are left for the end of the tick.
void jointsSetAside(Linkage *linkage, double tolerance);

// Each of these takes the rows as they were last read.
void jointsPushElastic(Linkage *linkage, double kick);
// Gives the slots the velocities that the rows allow, and readies the system for the contacts.
void jointsSolve(Linkage *linkage, JointStep step);
// Takes in the ropes and limits that contacts have since brought to a stop, or off it. Returns
// whether there were any.
bool jointsSettle(Linkage *linkage);
// Once the contacts are solved too.
void jointsKeepForces(Linkage *linkage, JointStep step);

#endif
