// One impact between two movers, as both halves of the engine have it.
#ifndef PLUMMET_CORE_BLOW_H
#define PLUMMET_CORE_BLOW_H

#include "core/engine/contact.h"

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

// Changes its velocity by an impulse, and its spin by `twist`.
void giveImpulse(Mover *mover, Vec impulse, double twist);

// For explanations: the blow as its a (0) or its b (1) felt it, and an impulse just given.
void noteBlow(const Arena *arena, const Blow *blow, int end, double time, bool lasting);
void noteKnock(const Arena *arena, Index index, Vec impulse);

#endif
