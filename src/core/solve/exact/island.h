// An island: movers that constraints or mutual forces join, and that must therefore be solved
// together.
#ifndef PLUMMET_CORE_ISLAND_H
#define PLUMMET_CORE_ISLAND_H

#include "core/forces/laws.h"
#include "core/solve/exact/constraints.h"
#include "core/solve/exact/redundancy.h"
#include "core/solve/exact/solver.h"
#include "core/solve/trial.h"

// Of a tick: so short that no force changes in it.
static const double INSTANT_STRIDE = 1e-7;

// What a brake does for a member that it holds.
typedef struct Hold {
    double most; // 0 where there is none
    Vec force;
    Triple free; // the member's acceleration before any constraint or hold
} Hold;

typedef struct Member {
    Collider collider;    // at the instant being worked on
    double forces;        // the sum of the sizes of the accelerations that act on it
    double sprung;        // the part of that which springs would give over their whole length
    double applied;       // the part of that which is not of constraints
    double earlierForces; // `forces` at the stage before
    PathStart start;
    Hold hold;
    bool varies; // as bodyForcesVary
                 // At each stage of a step.
    Triple speeds[STAGES], accelerations[STAGES];
    double heating[STAGES], power[STAGES]; // which the ledger gains as heat and as work
} Member;

// A member's place in the solver is its slot. Whatever never moves shares the one after the last.
typedef struct Island {
    Arena *arena;
    Constraints *constraints;
    double now;
    double time; // the instant being worked on: `now`, or a stage of the step from there
    bool mutual; // forces between all bodies make them one island
    LIST(Member) members;
    LIST(Index) held; // its constraints
    LIST(MutualPoint) points;
    Solver solver;
    Redundancy redundancy;
    bool watching;     // it has links that can change: see watch.h
    double strainedAt; // the first stage of its last step whose forces would change one
    double looseness;  // times the usual error, that its next step may make if it touches nothing
    bool measured;     // the gaps are those of the members as they stand at `now`
    double brief;      // where meetings come thick and fast, the longest step that is worth taking
    bool loosened;     // its last step made use of that
    bool eighthOrder;  // of that step; else it was of the fifth
    double suited;     // the length that would have suited it
    double stride;     // the length to try next
    // See following.h.
    bool following;           // a live key concerns a member
    bool reweighing;          // it is a mass or an inertia
    bool steering;            // a member is driven...
    bool echoing;             // ...by the motion of others
    int lastStage;            // whose accelerations were last found
    uint64_t signs;           // of the switches, at that stage
    Switching firstSwitching; // at stage 0
} Island;

// Whether its last meeting came at the very start of a path, as the next one then mostly does.
static inline bool islandMeetsAtOnce(const Island *island) {
    return island->brief <= 2 * INSTANT_STRIDE * island->arena->tick->dt;
}

static inline Constraint *islandConstraint(const Island *island, size_t index) {
    return &island->constraints->all.items[island->held.items[index]];
}

static inline Mover *memberMover(const Island *island, const Member *member) {
    return &island->arena->movers.items[member->collider.index];
}

// Of a speed or an acceleration: the most that it gives to any point near the centre.
static inline double tripleSize(const Triple *triple, const Mover *mover) {
    return fabs(triple->at[0]) + fabs(triple->at[1]) + fabs(triple->at[2]) * moverSize(mover);
}

// Adds a mover and all that is joined to it, and advances them to `now`.
void islandGather(Island *island, Index mover);
// Takes in a constraint that was just added between members.
void islandHold(Island *island, Index index);
// Cuts one of its constraints. The last takes its place.
void islandCut(Island *island, size_t index);
// Empties the island.
void islandRelease(Island *island);
HandOverReason islandTooLarge(const Island *island);

// A member as it is at the instant being worked on, or a thing that never moves.
Collider islandCollider(const Island *island, Index index);
// A link at that instant, and its rows. `others` is room for the ends that are no members.
LinkState islandLinkState(const Island *island, const Link *link, Motion others[MAX_LINK_BODIES]);
int islandLinkRows(Island *island, const Link *link, JointRow rows[MAX_LINK_ROWS]);
// Sets each constraint's gap from the members' motions.
void islandMeasure(Island *island);
// After that: marks the rows that the others keep.
void islandFindRedundant(Island *island);
// Writes the members' places and velocities to their movers.
void islandCommit(Island *island);

// Empties the solver and gives it the members' masses, with no motion.
bool islandBeginRows(Island *island);
// Adds the row of a contact's normal or of a joint. It pushes or pulls as the constraint can, or
// either way where it is `held`.
SolverRow *islandAddRow(Island *island, Constraint *constraint, bool held);
// Adds a row along a contact's tangent.
SolverRow *islandAddTangentRow(Island *island, Constraint *constraint, RowKind kind);

void islandFree(Island *island);
size_t islandBytes(const Island *island);

#endif
