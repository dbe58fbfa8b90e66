#include "core/solve/path.h"

#include "base/pair.h"
#include "core/crossings.h"
#include "core/forces/applied.h"
#include "core/model/notes.h"

Motion moverMotion(const Mover *mover) {
    return (Motion){mover->position,
                    mover->velocity,
                    mover->acceleration,
                    moverFacingAt(mover, mover->angle),
                    mover->angle,
                    mover->spin,
                    0};
}

// What two axes' terms add to their places, their speeds and their accelerations.
static inline __attribute__((always_inline)) void
sumTerms(const double *first, const double *second, double t, Pair sums[3]) {
    sums[0] = sums[1] = sums[2] = (Pair){0, 0};
#pragma GCC unroll 6
    for (int k = PATH_TERMS - 1; k >= 0; k--) {
        Pair c = {first[k], second[k]};
        sums[0] = sums[0] * t + c;
        sums[1] = sums[1] * t + (double)(k + 2) * c;
        sums[2] = sums[2] * t + (double)((k + 2) * (k + 1)) * c;
    }
    sums[0] = sums[0] * t * t;
    sums[1] *= t;
}

static inline __attribute__((always_inline)) void addCurve(Motion *motion, const PathCurve *curve,
                                                           double t) {
    if (t == 0) {
        motion->acceleration =
            vecAddScaled(motion->acceleration, (Vec){curve->terms[0][0], curve->terms[1][0]}, 2);
        motion->angularAcceleration = 2 * curve->terms[2][0];
        return;
    }
    Pair sums[3];
    sumTerms(curve->terms[0], curve->terms[1], t, sums);
    motion->position = vecAdd(motion->position, (Vec){sums[0][0], sums[0][1]});
    motion->velocity = vecAdd(motion->velocity, (Vec){sums[1][0], sums[1][1]});
    motion->acceleration = vecAdd(motion->acceleration, (Vec){sums[2][0], sums[2][1]});
    sumTerms(curve->terms[2], curve->terms[2], t, sums);
    motion->angle += sums[0][0];
    motion->spin += sums[1][0];
    motion->angularAcceleration += sums[2][0];
}

// All but its facing.
static inline __attribute__((always_inline)) Motion motionAt(const Arena *arena, const Mover *mover,
                                                             double time) {
    double t = time - mover->since;
    Motion m = {.position = parabolaAt(mover, time),
                .velocity = vecAddScaled(mover->velocity, mover->acceleration, t),
                .acceleration = mover->acceleration,
                .angle = mover->angle + mover->spin * t,
                .spin = mover->spin};
    if (mover->curved) addCurve(&m, &arena->curves.items[mover->curve], t);
    return m;
}

Motion pathMotion(const Arena *arena, const Mover *mover, double time) {
    Motion motion = motionAt(arena, mover, time);
    motion.facing = moverFacingAt(mover, motion.angle);
    return motion;
}

double pathAngularAcceleration(const Arena *arena, const Mover *mover, double time) {
    if (!mover->curved) return 0;
    const double *terms = arena->curves.items[mover->curve].terms[2];
    Pair sums[3];
    sumTerms(terms, terms, time - mover->since, sums);
    return sums[2][0];
}

static double greatestAcceleration(const double *c, double t) {
    double sum = 0;
#pragma GCC unroll 6
    for (int k = PATH_TERMS - 1; k >= 0; k--)
        sum = sum * t + (k + 2) * (k + 1) * fabs(c[k]);
    return sum;
}

// Of any point within `rim` of the centre.
static double wobbleWithin(const Arena *arena, const Mover *mover, double rim) {
    if (!mover->curved) return 0;
    const PathCurve *curve = &arena->curves.items[mover->curve];
    double t = mover->until - mover->since;
    return greatestAcceleration(curve->terms[0], t) + greatestAcceleration(curve->terms[1], t) +
           greatestAcceleration(curve->terms[2], t) * rim;
}

double pathWobble(const Arena *arena, const Mover *mover) {
    return wobbleWithin(arena, mover, geometrySweep(&mover->geometry));
}

Bounds moverBounds(const Mover *mover, double margin) {
    Vec half = geometryExtent(&mover->geometry, moverFacingAt(mover, mover->angle));
    half = vecAdd(half, both(margin));
    return (Bounds){vecSub(mover->position, half), vecAdd(mover->position, half)};
}

// A path strays from its chord by at most a t^2 / 8.
static inline Bounds aroundChord(const Mover *mover, Vec end, Vec half, double wobble, double t) {
    Vec start = mover->position;
    double skin = 1e-7 * (half.x + half.y) + 1e-13 * (fabs(start.x) + fabs(start.y));
    half.x += (fabs(mover->acceleration.x) + wobble) * t * t / 8 + skin;
    half.y += (fabs(mover->acceleration.y) + wobble) * t * t / 8 + skin;
    return (Bounds){{lesser(start.x, end.x) - half.x, lesser(start.y, end.y) - half.y},
                    {greater(start.x, end.x) + half.x, greater(start.y, end.y) + half.y}};
}

static __attribute__((noinline)) Bounds boundsOfAny(const Arena *arena, const Mover *mover,
                                                    double t) {
    Vec end = mover->curved ? motionAt(arena, mover, mover->until).position
                            : parabolaAt(mover, mover->since + t);
    bool turns = !moverIsRound(mover) && (mover->curved || mover->spin != 0);
    Vec half = turns ? both(geometrySweep(&mover->geometry))
                     : geometryExtent(&mover->geometry, moverFacingAt(mover, mover->angle));
    return aroundChord(mover, end, half, pathWobble(arena, mover), t);
}

Bounds pathBounds(const Arena *arena, const Mover *mover) {
    double t = mover->role == ROLE_STILL ? 0 : mover->until - mover->since;
    if (mover->curved || !moverIsRound(mover)) return boundsOfAny(arena, mover, t);
    return aroundChord(mover, parabolaAt(mover, mover->since + t), mover->geometry.half, 0, t);
}

// The velocity upwards goes from positive at `since` to none at `time`.
static void logApex(Arena *arena, Index index, double time) {
    const Mover *mover = &arena->movers.items[index];
    double rising = mover->since;
    if (!mover->curved) time = lesser(time, rising - mover->velocity.y / mover->acceleration.y);
    for (int i = 0; mover->curved && i < 60; i++) {
        double middle = (rising + time) / 2;
        if (pathMotion(arena, mover, middle).velocity.y * mover->velocity.y > 0)
            rising = middle;
        else
            time = middle;
    }
    Motion top = pathMotion(arena, mover, time);
    double dt = arena->tick->dt;
    if (fabs(top.acceleration.y) * dt * dt <= skinOf(mover, mover, dt)) return;
    tickLog(arena->tick, (Event){time,
                                 EVENT_APEX,
                                 arenaId(arena, index),
                                 ID_NONE,
                                 0,
                                 top.position,
                                 {top.velocity.x, 0}});
}

#define FLIGHT(a) "{" a "} + {v" a "} * {t} + {a" a "} * {t} * {t} / 2"
#define FLIGHT_SPEED(a) "{v" a "} + {a" a "} * {t}"
static void noteFlight(StepRecord *record, const Mover *mover, const Motion *end, double t) {
    static const char WHY[] = "under a steady acceleration the path is an exact parabola";
    static const WorkingForm MOVE = WORKING_FORM(WHY, POSITION, FLIGHT);
    static const WorkingForm SPEED = WORKING_FORM(WHY, VELOCITY, FLIGHT_SPEED);
    if (pathIsStill(mover)) {
        noteRemark(record, "the forces on it balance, so it stays where it is");
        return;
    }
    NOTE(record, &MOVE, end->position, mover->position, mover->velocity, both(t),
         mover->acceleration, both(t), both(t));
    NOTE(record, &SPEED, end->velocity, mover->velocity, mover->acceleration, both(t));
}

static void tellOfPath(Arena *arena, Index index, const Motion *end, double time) {
    Tick *tick = arena->tick;
    Mover *mover = &arena->movers.items[index];
    bool still = pathIsStill(mover);
    if (still && mover->moving)
        tickLog(tick, (Event){mover->since,
                              EVENT_REST,
                              arenaId(arena, index),
                              ID_NONE,
                              0,
                              mover->position,
                              {0, 0}});
    mover->moving = !still;
    double up = -settingsDown(&tick->world->settings);
    if (up * mover->velocity.y > 0 && up * end->velocity.y <= 0 && !mover->leaning)
        logApex(arena, index, time);
    if (tick->world->zones.count > 0)
        crossingsLogEnds(
            tick, (Passage){mover->id, mover->position, end->position, end->velocity, time, time});
    StepRecord *record = tick->record ? tickRecord(tick, arenaId(arena, index)) : NULL;
    if (record &&
        wobbleWithin(arena, mover, 0) * tick->dt * tick->dt > 1e-3 * skinOf(mover, mover, tick->dt))
        noteChange(record,
                   "the forces change on the way, so short steps of high order add up their effect",
                   vecSub(end->position, mover->position), vecSub(end->velocity, mover->velocity),
                   mover->position, mover->velocity);
    else if (record)
        noteFlight(record, mover, end, time - mover->since);
}

static Stretch stretchOf(const Arena *arena, const Mover *mover, double time) {
    Stretch stretch = {mover->id,
                       mover->since,
                       time,
                       {{mover->position.x, mover->velocity.x, mover->acceleration.x / 2},
                        {mover->position.y, mover->velocity.y, mover->acceleration.y / 2},
                        {mover->angle, mover->spin}}};
    for (int axis = 0; mover->curved && axis < 3; axis++)
        for (int k = 0; k < PATH_TERMS; k++)
            stretch.terms[axis][k + 2] += arena->curves.items[mover->curve].terms[axis][k];
    return stretch;
}

static void tracePath(const Arena *arena, Index index, double time) {
    Tick *tick = arena->tick;
    const Mover *mover = &arena->movers.items[index];
    Stretch stretch = stretchOf(arena, mover, time);
    if (tick->tallies && mover->role != ROLE_TEXTBOOK)
        tick->tallies[index].distance += stretchLength(&stretch);
    if (tick->stretches && tick->traced[index])
        tickAllocated(tick, listPush(tick->stretches, stretch));
}

static double takeBooked(double terms[BOOK_TERMS], double t) {
    double sum = 0;
#pragma GCC unroll 6
    for (int k = BOOK_TERMS - 1; k >= 0; k--) {
        sum = (sum + terms[k]) * t;
        terms[k] = 0;
    }
    return sum;
}

static void bookPath(Arena *arena, const Mover *mover, double t) {
    World *world = arena->tick->world;
    PathCurve *curve = &arena->curves.items[mover->curve];
    arena->tick->ledger.heat += takeBooked(curve->heat, t);
    arena->tick->ledger.work += takeBooked(curve->work, t);
    if (!curve->worked) return;
    ForceRange range = appliedTo(world, mover->id);
    for (const ForcePlace *each = range.first; each != range.end; each++)
        world->forces.items[each->place].work +=
            takeBooked(arena->works.items[each->place].work, t);
}

static __attribute__((noinline)) void advanceTelling(Arena *arena, Index index, double time) {
    Mover *mover = &arena->movers.items[index];
    double t = time - mover->since;
    Motion end = motionAt(arena, mover, time);
    if (mover->role == ROLE_ACCURATE) tellOfPath(arena, index, &end, time);
    if (arena->tick->tallies || arena->tick->stretches) tracePath(arena, index, time);
    if (mover->curve != NO_INDEX) bookPath(arena, mover, t);
    mover->position = end.position;
    mover->velocity = end.velocity;
    mover->acceleration = end.acceleration;
    mover->angle = end.angle;
    mover->spin = end.spin;
    mover->since = time;
    mover->curved = false;
}

// Most paths of a large scene are parabolas, with nothing to tell or to book.
void pathAdvance(Arena *arena, Index index, double time) {
    Mover *mover = &arena->movers.items[index];
    double t = time - mover->since;
    if (t <= 0 || mover->role == ROLE_STILL) return;
    const Tick *tick = arena->tick;
    Vec velocity = vecAddScaled(mover->velocity, mover->acceleration, t);
    bool plain = mover->curve == NO_INDEX && mover->moving && mover->velocity.y * velocity.y > 0 &&
                 !tick->record && !tick->tallies && !tick->stretches &&
                 tick->world->zones.count == 0;
    if (!plain) {
        advanceTelling(arena, index, time);
        return;
    }
    mover->position = parabolaAt(mover, time);
    mover->velocity = velocity;
    mover->angle += mover->spin * t;
    mover->since = time;
}
