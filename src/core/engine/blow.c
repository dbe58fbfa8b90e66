#include "core/engine/blow.h"

#include "core/notes.h"

static double yieldOf(const Mover *mover, Vec arm, Vec along) {
    double lever = vecCross(arm, along);
    return mover->inverseMass + mover->inverseInertia * lever * lever;
}

// What is left of a speed that was cancelled is rounding, and a body that stops dead must rest.
static double changed(double speed, double change) {
    double sum = speed + change;
    return fabs(sum) <= 1e-14 * fabs(change) ? 0 : sum;
}

void giveImpulse(Mover *mover, Vec impulse, double twist) {
    Vec before = mover->velocity;
    mover->velocity = vecAddScaled(before, impulse, mover->inverseMass);
    if (fabs(mover->velocity.x) + fabs(mover->velocity.y) <=
        1e-13 * (fabs(before.x) + fabs(before.y)))
        mover->velocity = (Vec){0, 0};
    mover->spin = changed(mover->spin, twist);
    mover->deflected = true;
}

static void exchange(Mover *a, Mover *b, const Gap *gap, Vec impulse, bool turns) {
    bool turnsA = turns || a->outline != OUTLINE_BALL;
    bool turnsB = turns || b->outline != OUTLINE_BALL;
    giveImpulse(a, vecScale(impulse, -1),
                turnsA ? -vecCross(gap->armA, impulse) * a->inverseInertia : 0);
    giveImpulse(b, impulse, turnsB ? vecCross(gap->armB, impulse) * b->inverseInertia : 0);
}

// Friction is left out where it would change the closing speed, as at a box's corner.
Blow impactOfTwo(Arena *arena, Index a, Index b, const Gap *gap, Surface surface) {
    Mover *first = &arena->movers.items[a];
    Mover *second = &arena->movers.items[b];
    Vec normal = gap->normal;
    double push = -(1 + surface.bounce) * gap->rate /
                  (yieldOf(first, gap->armA, normal) + yieldOf(second, gap->armB, normal));
    Blow blow = {a,
                 b,
                 normal,
                 vecScale(normal, push),
                 surface.bounce,
                 -push * (1 - surface.bounce) * gap->rate / 2};
    bool rubs = surface.friction > 0 && impactIsCentral(first) && impactIsCentral(second);
    if (rubs) {
        Vec tangent = vecPerp(normal);
        double yield = yieldOf(first, gap->armA, tangent) + yieldOf(second, gap->armB, tangent);
        double rub = clamped(-gap->slip / yield, -surface.friction * push, surface.friction * push);
        blow.impulse = vecAddScaled(blow.impulse, tangent, rub);
        blow.heat -= rub * (gap->slip + rub * yield / 2);
    }
    exchange(first, second, gap, blow.impulse, rubs);
    return blow;
}

#define KNOCK(a) "{v" a "} + {J" a "} / {m}"
void noteBlow(const Arena *arena, const Blow *blow, int end, double time, bool lasting) {
    Index index = end == 0 ? blow->a : blow->b;
    StepRecord *record = tickRecord(arena->tick, arenaId(arena, index));
    double way = end == 0 ? -1 : 1;
    noteContact(record, (ContactRecord){arenaId(arena, end == 0 ? blow->b : blow->a), lasting, time,
                                        vecScale(blow->normal, way), vecScale(blow->impulse, way),
                                        blow->bounce, blow->heat});
}

void noteKnock(const Arena *arena, Index index, Vec impulse) {
    static const Formula LINE = FORMULA("an impulse J changes the speed at once", VELOCITY, KNOCK);
    StepRecord *record = tickRecord(arena->tick, arenaId(arena, index));
    if (!record) return;
    const Mover *mover = &arena->movers.items[index];
    Vec before = vecAddScaled(mover->velocity, impulse, -mover->inverseMass);
    NOTE(record, &LINE, mover->velocity, before, impulse, both(arenaBody(arena, index)->mass));
}

void impactTell(Arena *arena, const Blow *blow, double time) {
    Tick *tick = arena->tick;
    const Index ends[] = {blow->a, blow->b};
    tick->hits++;
    for (int end = 0; end < 2; end++) {
        const Mover *mover = &arena->movers.items[ends[end]];
        if (mover->role == ROLE_STILL) continue;
        Id id = arenaId(arena, ends[end]);
        tickLog(tick, (Event){time, EVENT_HIT, id, arenaId(arena, ends[1 - end]), 0,
                              mover->position, vecAdd(mover->velocity, both(0))});
        if (id == tick->stopBody && tick->stopHits > 0 && --tick->stopHits == 0)
            tick->stopped = true;
        if (tick->record) noteBlow(arena, blow, end, time, false);
    }
}
