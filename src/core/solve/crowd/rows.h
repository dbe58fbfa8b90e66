// Solving a crowd's rows, finding which of those with bounds hold, and passing on what contacts do.
#ifndef PLUMMET_CORE_CROWD_ROWS_H
#define PLUMMET_CORE_CROWD_ROWS_H

#include "core/solve/crowd/matrix.h"

// Takes the slots' velocities as the free ones.
void rowsRead(RowSystem *system);
double rowsKineticEnergy(const RowSystem *system); // of those
// Gives the slots the velocities that meet the rows. Relaxation starts from each row's `impulse`.
void rowsSolve(RowSystem *system);
// How much more kinetic energy those have than the free ones.
double rowsEnergyMade(const RowSystem *system);
// Moves the rows that need it onto or off their bounds, and returns whether any did.
bool rowsSettleBounds(RowSystem *system);
// One round of that, in a system that is factored.
void rowsTryBounds(RowSystem *system);
// The row's impulse is to change by so much, or it is to give only that `impulse` from now on. The
// bodies feel it at rowsTakePending.
void rowsAddPending(RowSystem *system, const CrowdRow *row, double change);
void rowsBreak(RowSystem *system, CrowdRow *row, double impulse);
void rowsTakePending(RowSystem *system);
// Sets each row's `impulse`.
void rowsFindImpulses(RowSystem *system);

// Before and after a sweep over the contacts: what that does to one body, the rows pass on.
void rowsExtrapolate(RowSystem *system, double momentum);
void rowsRespond(RowSystem *system);

void rowsFree(RowSystem *system);
size_t rowsBytes(const RowSystem *system);

#endif
