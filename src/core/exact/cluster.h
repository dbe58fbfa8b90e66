// A cluster: movers that ties or attraction join, and that must therefore be solved together.
#ifndef PLUMMET_CORE_CLUSTER_H
#define PLUMMET_CORE_CLUSTER_H

#include "core/exact/solver.h"
#include "core/exact/ties.h"

// Past these a cluster is too costly to solve exactly.
enum { MAX_CLUSTER_CONTACTS = 64, MAX_CLUSTER_RODS = 256 };

enum { STAGES = 7 };

typedef struct Member {
    Party party;   // at the instant being worked on
    double forces; // the sum of the sizes of the accelerations that act on it
    // At each stage of a step.
    Triple speeds[STAGES], speedUps[STAGES];
    double heating[STAGES];
} Member;

typedef struct Bond {
    Index tie;
    Index row; // its normal row in the solver, which its friction row follows
    bool rubs; // it has a friction row
    Gap gap;
} Bond;

// A member's place in the solver is its slot. Whatever never moves shares the one after the last.
typedef struct Cluster {
    Arena *arena;
    Ties *ties;
    double now;
    bool attracting;
    LIST(Member) members;
    LIST(Bond) bonds;
    Solver solver;
} Cluster;

static inline Tie *bondTie(const Cluster *cluster, const Bond *bond) {
    return &cluster->ties->all.items[bond->tie];
}

static inline Mover *memberMover(const Cluster *cluster, const Member *member) {
    return &cluster->arena->movers.items[member->party.index];
}

// Adds a mover and all that is joined to it, and advances them to `now`.
void clusterGather(Cluster *cluster, Index mover);
// Takes in a tie that was just added between members.
void clusterBond(Cluster *cluster, Index index);
// Cuts a bond's tie. The last bond takes its place.
void clusterCut(Cluster *cluster, size_t bond);
// Empties the cluster.
void clusterRelease(Cluster *cluster);
bool clusterIsTooLarge(const Cluster *cluster);

// A member as it is at the instant being worked on, or a thing that never moves.
Party clusterParty(const Cluster *cluster, Index index);
// Sets each bond's gap from the members' motions.
void clusterMeasure(Cluster *cluster);
// Writes the members' places and velocities to their movers.
void clusterCommit(Cluster *cluster);

// Empties the solver and gives it the members' masses, with no motion.
bool clusterBeginRows(Cluster *cluster);
// Adds a row along the bond's normal, or else its tangent.
Row *clusterAddRow(Cluster *cluster, Bond *bond, bool alongNormal, RowKind kind);

void clusterFree(Cluster *cluster);
size_t clusterBytes(const Cluster *cluster);

#endif
