// What each row of a crowd asks of one solve: its weight, its offset and its bounds, and the mass
// that it adds to motions that are too quick for the substep.
#ifndef PLUMMET_CORE_CROWD_AIMS_H
#define PLUMMET_CORE_CROWD_AIMS_H

#include "core/solve/crowd/linkage.h"

typedef enum JointGoal {
    JOINTS_STEP,    // no error after the next move
    JOINTS_FINISH,  // no rate
    JOINTS_IMPACT,  // no change of rate
    JOINTS_PROJECT, // the "velocities" are shifts that leave no error
} JointGoal;

typedef struct JointStep {
    JointGoal goal;
    double substep, kick;
    float time, until; // now, and to when the forces have acted, as shares of the tick
} JointStep;

// Before the free velocities are read anew: notes the spins that the added mass is to keep.
void aimsKeepTurns(RowSystem *system, JointStep step);
void aimsSet(Linkage *linkage, JointStep step);
// `mending` is the share of the error that the next move is to take away.
double aimsRigidOffset(const RowReading *reading, const CrowdRow *row, JointStep step,
                       double mending, bool eased);
// A jerk can make a row far more taut than it was taken for. The rows' impulses then become their
// forces, and they must be aimed again.
bool aimsFindTauter(Linkage *linkage, JointStep step);

#endif
