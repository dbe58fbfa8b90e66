// A path has the step's place, speed and acceleration at both ends, which makes it a quintic. An
// eighth-order step is too long for that, so its path also has the accelerations of two stages on
// the way. Heat and work are fitted likewise.
#include "core/solve/exact/fitting.h"

#include "core/forces/applied.h"
#include "core/solve/exact/schemes.h"

enum { BUMP_TERMS = 5 };

// The stages on the way. With s the share of the step, each polynomial below changes neither end,
// and adds 1 at its own stage and 0 at the others.
static const int WAY_STAGES[] = {6, 9, 10};
// To the second derivative: the terms in s^3 to s^7.
static const double PATH_BUMPS[][BUMP_TERMS] = {
    {-512.0 / 39, 45056.0 / 819, -23552.0 / 273, 16384.0 / 273, -12800.0 / 819},
    {-3125.0 / 468, 78125.0 / 3276, -34375.0 / 1092, 59375.0 / 3276, -3125.0 / 819},
};
// To the first: the terms in s^2 to s^6.
static const double BOOK_BUMPS[][BUMP_TERMS] = {
    {-1536.0 / 17, 174592.0 / 357, -342016.0 / 357, 289280.0 / 357, -12800.0 / 51},
    {-3125.0 / 36, 1015625.0 / 2268, -640625.0 / 756, 528125.0 / 756, -34375.0 / 162},
    {-16807.0 / 306, 1596665.0 / 5508, -521017.0 / 918, 890771.0 / 1836, -420175.0 / 2754},
};

// Adds the bumps that make up for the misses to `terms`, the first of which is in t / h.
UNROLLED void addBumps(double *terms, const double (*bumps)[BUMP_TERMS], const double *misses,
                       size_t count, double h) {
    double unit = 1 / h;
    double scale = unit;
#pragma GCC unroll 5
    for (int k = 0; k < BUMP_TERMS; k++) {
        for (size_t i = 0; i < count; i++)
            terms[k] += misses[i] * bumps[i][k] * scale;
        scale *= unit;
    }
}

UNROLLED void fitBook(const Scheme *scheme, double terms[BOOK_TERMS], const double powers[STAGES],
                      double h) {
    double rise = powers[scheme->last] - powers[0];
    double mean = 0;
    for (int stage = 1; stage < scheme->end; stage++)
        mean += scheme->weights[scheme->end][stage] * (powers[stage] - powers[0]);
    memset(terms, 0, BOOK_TERMS * sizeof *terms);
    terms[0] = powers[0];
    if (mean == 0 && rise == 0) return;
    terms[1] = (3 * mean - rise) / h;
    terms[2] = (rise - 2 * mean) / (h * h);
    if (scheme != &EIGHTH_ORDER) return;
    double misses[COUNT_OF(BOOK_BUMPS)];
    for (size_t i = 0; i < COUNT_OF(misses); i++) {
        double t = scheme->shares[WAY_STAGES[i]] * h;
        misses[i] = powers[WAY_STAGES[i]] - powers[0] - (3 * terms[2] * t + 2 * terms[1]) * t;
    }
    addBumps(terms + 1, BOOK_BUMPS, misses, COUNT_OF(misses), h);
}

UNROLLED void fitBooks(const Scheme *scheme, Arena *arena, PathCurve *curve, const Member *member,
                       double h) {
    fitBook(scheme, curve->heat, member->heating, h);
    fitBook(scheme, curve->work, member->power, h);
    const Mover *mover = colliderMover(&member->collider);
    ForceRange range = appliedTo(arena->tick->world, mover->id);
    curve->worked = range.first != range.end && mover->role == ROLE_ACCURATE;
    for (const ForcePlace *each = range.first; curve->worked && each != range.end; each++)
        fitBook(scheme, arena->works.items[each->place].work,
                arena->works.items[each->place].powers, h);
}

static void bendQuintic(double terms[PATH_TERMS], const Member *member, int axis, double h) {
    double misses[COUNT_OF(PATH_BUMPS)];
    for (size_t i = 0; i < COUNT_OF(misses); i++) {
        double t = EIGHTH_ORDER.shares[WAY_STAGES[i]] * h;
        misses[i] = member->accelerations[WAY_STAGES[i]].at[axis] -
                    member->accelerations[0].at[axis] -
                    ((20 * terms[3] * t + 12 * terms[2]) * t + 6 * terms[1]) * t;
    }
    addBumps(terms + 1, PATH_BUMPS, misses, COUNT_OF(misses), h);
}

// What is only rounding beside the forces in play is left out, so that a steady slide is a parabola
// and a still body is exactly still. The eighth order's larger weights make more of it.
UNROLLED void fitPath(const Scheme *scheme, PathCurve *curve, Mover *mover, const Member *member,
                      double h) {
    const int last = scheme->last;
    Triple drift = blendChange(member->speeds, scheme->weights[scheme->end], scheme->end);
    Triple swell = blendChange(member->accelerations, scheme->weights[scheme->end], scheme->end);
    double *speeds[] = {&mover->velocity.x, &mover->velocity.y, &mover->spin};
    double accelerations[3];
    double pace = tripleSize(&member->speeds[0], mover);
    mover->curved = false;
    memset(curve->terms, 0, sizeof curve->terms);
    for (int i = 0; i < 3; i++) {
        double lever = i == 2 ? moverSize(mover) : 1;
        double noise = (mover->constraints == NO_INDEX ? 0 : 1e-13) * member->forces / lever;
        double a = member->accelerations[0].at[i];
        // The end's excess over the parabola, as accelerations.
        double place = drift.at[i] / h - a / 2;
        double speed = swell.at[i];
        double acceleration = member->accelerations[last].at[i] - a;
        double *terms = curve->terms[i];
        bool steady = fabs(speed) + fabs(acceleration) <= (scheme == &EIGHTH_ORDER ? 8 : 1) * noise;
        accelerations[i] = steady && fabs(a) <= 10 * noise ? 0 : a;
        if (mover->constraints != NO_INDEX && steady && accelerations[i] == 0 &&
            fabs(*speeds[i]) <= 100 * noise * h + 1e-14 * pace / lever)
            *speeds[i] = 0;
        if (steady) continue;
        terms[1] = (10 * place - 4 * speed + acceleration / 2) / h;
        terms[2] = (-15 * place + 7 * speed - acceleration) / (h * h);
        terms[3] = (6 * place - 3 * speed + acceleration / 2) / (h * h * h);
        if (scheme == &EIGHTH_ORDER) bendQuintic(terms, member, i, h);
        mover->curved = true;
    }
    mover->acceleration = (Vec){accelerations[0], accelerations[1]};
    curve->terms[2][0] = accelerations[2] / 2;
    mover->curved |= accelerations[2] != 0;
}

UNROLLED void fitMember(const Scheme *scheme, Island *island, const Member *member, double h) {
    double end = island->arena->tick->end;
    Mover *mover = memberMover(island, member);
    PathCurve *curve = &island->arena->curves.items[mover->curve];
    fitPath(scheme, curve, mover, member, h);
    fitBooks(scheme, island->arena, curve, member, h);
    curve->angularAcceleration = 0;
    mover->until = h == end - island->now ? end : island->now + h;
    if (scheme == &THIRD_ORDER) return;
    curve->stride = island->stride;
    curve->suited = island->suited;
    curve->eighthOrder = island->eighthOrder;
}

void islandFitPaths(Island *island, double h) {
    for (size_t i = 0; i < island->members.count; i++) {
        if (island->eighthOrder)
            fitMember(&EIGHTH_ORDER, island, &island->members.items[i], h);
        else
            fitMember(&FIFTH_ORDER, island, &island->members.items[i], h);
    }
    if (island->following) island->arena->tick->followers->faulty = NULL;
}

void islandFitShortPaths(Island *island, double h) {
    for (size_t i = 0; i < island->members.count; i++)
        fitMember(&THIRD_ORDER, island, &island->members.items[i], h);
}

void islandFitParabolas(Island *island, double h) {
    Arena *arena = island->arena;
    for (size_t i = 0; i < island->members.count; i++) {
        Member *member = &island->members.items[i];
        ForceRange range = appliedTo(arena->tick->world, memberMover(island, member)->id);
        for (int stage = 1; stage <= FIFTH_ORDER.last; stage++) {
            member->speeds[stage] = member->speeds[0];
            member->accelerations[stage] = member->accelerations[0];
            member->heating[stage] = member->heating[0];
            member->power[stage] = member->power[0];
            for (const ForcePlace *each = range.first; each != range.end; each++)
                arena->works.items[each->place].powers[stage] =
                    arena->works.items[each->place].powers[0];
        }
    }
    island->eighthOrder = false;
    island->strainedAt = INFINITY;
    islandFitPaths(island, h);
}
