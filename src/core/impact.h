// Impacts: velocities change in an instant, by equal and opposite impulses.
#ifndef PLUMMET_CORE_IMPACT_H
#define PLUMMET_CORE_IMPACT_H

#include "core/cluster.h"

// What an impact at one point did.
typedef struct Blow {
    Index a, b;
    Vec normal;
    Vec impulse; // on b
    double bounce, heat;
} Blow;

// Whether a push along a contact's normal leaves it unturned.
static inline bool impactIsCentral(const Mover *mover) {
    return mover->outline == OUTLINE_BALL || mover->inverseInertia == 0;
}

// The textbook's impact of two free movers at one point, which sets their velocities:
// J = (1 + e) m v along the normal, and friction of up to mu J.
Blow impactOfTwo(Arena *arena, Index a, Index b, const Gap *gap, Surface surface);
// Tells of it: a hit for each body that can move.
void impactTell(Arena *arena, const Blow *blow, double time);

// Resolves the meeting of two free movers that stand at `now`, if it is a plain bounce at one
// point.
bool impactPlain(Arena *arena, Index a, Index b, double now);

// Ties the pair wherever they touch and are not parting, with their clusters gathered. Returns
// whether any of those points is closing.
bool impactJoin(Cluster *cluster, Index a, Index b);
// Whether the pair touch at a point that is closing.
bool impactIsDue(const Cluster *cluster, Index a, Index b);
// Solves the impulses of all the cluster's ties together. False where it finds none.
bool impactSolve(Cluster *cluster);

#endif
