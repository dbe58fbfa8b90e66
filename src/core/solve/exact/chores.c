#include "core/solve/exact/chores.h"

#include "core/forces/field.h"

enum { MANY_BODIES = 32 }; // enough to tell what the rest will cost

void choreCountBusy(Exact *exact, Index a, Index b, bool constrained) {
    if (budgetCountImpact(exactBudget(exact), exact->arena, a, b, constrained))
        exact->outcome = TRY_HAND_OVER;
}

static uint64_t addEffort(Exact *exact, Index body, uint64_t work) {
    return effortAdd(&exact->efforts, exact->arena, body,
                     (BodyEffort){(uint32_t)(work < UINT32_MAX ? work : UINT32_MAX), false});
}

void choreBegin(Exact *exact) {
    Budget *budget = exactBudget(exact);
    budgetBeginChore(budget);
    exact->chore = (IslandChore){.islandsBefore = budget->islands.spent,
                                 .flightsBefore = budget->flights.spent};
    exact->changed.count = 0;
}

// The bodies whose paths were changed each answer for all of it.
void choreEnd(Exact *exact) {
    Budget *budget = exactBudget(exact);
    exact->chore.bodies = exact->changed.count;
    uint64_t work = budgetCharge(budget, exact->arena, &exact->chore);
    if (exact->outcome == TRY_HAND_OVER && budgetIsOutpaced(budget) && exact->changed.count > 0)
        exact->arena->tick->tooQuick = arenaId(exact->arena, exact->changed.items[0]);
    for (size_t i = 0; work > 0 && i < exact->changed.count && exactIsRunning(exact); i++) {
        if (addEffort(exact, exact->changed.items[i], work) <= budget->mostEffort) continue;
        effortHandOver(&exact->efforts, exact->arena, exact->changed.items[i]);
        exact->outcome = TRY_HAND_OVER;
    }
}

void choreHandOverIsland(Exact *exact) {
    const Island *island = &exact->island;
    exact->arena->tick->outOfMemory |= island->solver.outOfMemory;
    if (!exactIsRunning(exact)) return;
    exact->outcome = TRY_HAND_OVER;
    Tick *tick = exact->arena->tick;
    tick->faulted = tick->followers && tick->followers->faulty;
    HandOverReason reason = islandTooLarge(island);
    if (reason == HAND_OVER_NONE && budgetIsSpent(exactBudget(exact))) {
        // It may be only the last to ask, and not the one that took it all.
        uint64_t work = exactBudget(exact)->islands.spent - exact->chore.islandsBefore;
        for (size_t i = 0; i < island->members.count; i++)
            addEffort(exact, island->members.items[i].collider.index, work);
        effortHandOver(&exact->efforts, exact->arena, island->members.items[0].collider.index);
        return;
    }
    if (reason == HAND_OVER_NONE) reason = HAND_OVER_JAM;
    if (island->mutual && effortHandOverTouching(exact->arena, reason)) return;
    for (size_t i = 0; i < island->members.count; i++)
        handOver(exact->arena, island->members.items[i].collider.index, reason);
}

// Whether a lone body circles in a magnetic field.
static bool gyrates(const Island *island) {
    const World *world = island->arena->tick->world;
    if (world->extras.count == 0 || island->members.count == 0) return false;
    const Mover *mover = memberMover(island, island->members.items);
    return worldExtras(world, mover->id)->charge * fieldAt(world, mover->position).magnetic != 0;
}

static bool swings(const Island *island) {
    if (island->mutual) return true;
    for (size_t i = 0; i < island->held.count; i++)
        if (!islandConstraint(island, i)->link) return false;
    return island->held.count > 0 || gyrates(island);
}

Swing islandSwing(const Island *island) {
    Swing swing = {.swings = swings(island), .pace = INFINITY};
    if (!swing.swings || island->mutual) return swing;
    double size = INFINITY;
    double speed = 0;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        if (constraintIsElastic(constraint)) return swing;
        size = lesser(size, constraint->joint.size);
        swing.linkage |= !linkClass(constraint->link)->tensile;
    }
    swing.plain = true;
    swing.looped = island->held.count > island->members.count;
    for (size_t i = 0; i < island->members.count; i++) {
        const Mover *mover = memberMover(island, &island->members.items[i]);
        swing.plain &= !mover->followed && !island->members.items[i].varies;
        speed = greater(speed, vecLength(mover->velocity) + fabs(mover->spin) * moverSize(mover));
    }
    swing.pace = speed / size;
    return swing;
}

static bool needsIsland(const Mover *mover) {
    return moverIsExact(mover) && (mover->constraints != NO_INDEX || mover->followed);
}

void choreForesee(Exact *exact) {
    const Purse *purse = &exactBudget(exact)->islands;
    Arena *arena = exact->arena;
    uint64_t counts[2] = {0, 0};
    for (Index i = 0; i < arena->bodyCount; i++)
        counts[exactMover(exact, i)->until < 0] += needsIsland(exactMover(exact, i));
    if (counts[0] < MANY_BODIES ||
        purse->spent * (counts[0] + counts[1]) <= purse->allowance * counts[0])
        return;
    for (Index i = 0; i < arena->bodyCount; i++)
        if (needsIsland(exactMover(exact, i))) exactGiveUp(exact, i, HAND_OVER_WORK);
}
