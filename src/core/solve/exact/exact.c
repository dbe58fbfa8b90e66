#include "core/solve/exact/exact.h"

#include "core/solve/exact/ahead.h"
#include "core/solve/exact/carry.h"
#include "core/solve/exact/chores.h"
#include "core/solve/exact/errors.h"
#include "core/solve/exact/impact.h"
#include "core/solve/exact/plan.h"
#include "core/solve/exact/sense.h"
#include "core/solve/exact/watch.h"
#include "core/solve/path.h"

static void retire(Exact *exact, Index index) {
    Mover *mover = exactMover(exact, index);
    if (mover->role == ROLE_STILL) return;
    mover->path++;
    mover->until = -1;
    broadphaseRemove(exact->broadphase, index);
}

static __attribute__((noinline)) void planJoined(Exact *exact, Index index) {
    Island *island = &exact->island;
    islandGather(island, index);
    island->looseness = budgetLooseness(exactBudget(exact), exact->arena,
                                        effortOf(&exact->efforts, index).work, island->now);
    island->loosened = false;
    if (!exactIsRunning(exact) || !planIsland(island)) choreHandOverIsland(exact);
    for (size_t i = 0; i < island->members.count && exactIsRunning(exact); i++) {
        Index member = island->members.items[i].collider.index;
        if (island->loosened)
            effortAdd(&exact->efforts, exact->arena, member, (BodyEffort){0, true});
        aheadFollow(exact, member);
    }
    islandRelease(island);
}

// Gives a retired mover, and all that is joined to it, their next paths.
static inline void plan(Exact *exact, Index index) {
    if (exactMover(exact, index)->until >= 0 || !exactIsRunning(exact)) return;
    if (planFlight(&exact->island, index))
        aheadFollow(exact, index);
    else
        planJoined(exact, index);
}

// The gathered island may have fallen into several.
static void planGathered(Exact *exact) {
    Island *island = &exact->island;
    exact->changed.count = 0;
    for (size_t i = 0; i < island->members.count; i++) {
        Index index = island->members.items[i].collider.index;
        retire(exact, index);
        tickAllocated(exact->arena->tick, listPush(&exact->changed, index));
    }
    if (exactIsRunning(exact)) planCutParted(island);
    islandRelease(island);
    for (size_t i = 0; i < exact->changed.count; i++)
        plan(exact, exact->changed.items[i]);
}

static void joinIfDue(Exact *exact, Index a, Index b) {
    if (moverIsFixed(exactMover(exact, a)) && moverIsFixed(exactMover(exact, b))) return;
    Island *island = &exact->island;
    if (!exactMover(exact, b)->crowded && !islandTooLarge(island) && impactIsDue(island, a, b))
        impactJoin(island, a, b);
}

// Impacts of one instant that share a body are solved together, so that symmetry is kept.
static void joinSimultaneous(Exact *exact) {
    const Island *island = &exact->island;
    for (size_t i = 0; i < island->members.count && !islandTooLarge(island); i++) {
        Index index = island->members.items[i].collider.index;
        const Mover *mover = exactMover(exact, index);
        Bounds bounds = moverBounds(mover, 2 * skinOf(mover, mover, exact->arena->tick->dt));
        forNeighbours(exact, index, &bounds, joinIfDue);
    }
}

static bool meetPlainly(Exact *exact, Index a, Index b) {
    Island *island = &exact->island;
    Tick *tick = exact->arena->tick;
    if (island->mutual || exactMover(exact, a)->followed || exactMover(exact, b)->followed ||
        exactMover(exact, a)->constraints != NO_INDEX ||
        exactMover(exact, b)->constraints != NO_INDEX)
        return false;
    pathAdvance(exact->arena, a, island->now);
    pathAdvance(exact->arena, b, island->now);
    double heat = tick->ledger.heat;
    if (!impactPlain(exact->arena, a, b, island->now)) return false;
    if (tick->ledger.heat != heat) choreCountBusy(exact, a, b, false);
    retire(exact, a);
    retire(exact, b);
    plan(exact, a);
    plan(exact, b);
    return true;
}

static void meet(Exact *exact, Index a, Index b) {
    Island *island = &exact->island;
    const Queue *queue = &exact->queue;
    bool alone =
        queue->count == 0 || queue->items[0].time > island->now + 1e-9 * exact->arena->tick->dt;
    double since = greater(exactMover(exact, a)->since, exactMover(exact, b)->since);
    if (alone && meetPlainly(exact, a, b)) return;
    if (budgetIsPressed(exactBudget(exact)))
        island->brief = 3 * (island->now - since) + INSTANT_STRIDE * exact->arena->tick->dt;
    if (impactJoin(island, a, b)) {
        if (!alone) joinSimultaneous(exact);
        double heat = exact->arena->tick->ledger.heat;
        if (!exactIsRunning(exact) || !impactSolve(island)) choreHandOverIsland(exact);
        exact->chore.elasticImpact =
            exact->arena->tick->ledger.heat == heat && island->held.count <= MAX_PAIR_CONTACTS;
        if (exact->arena->tick->ledger.heat > heat)
            choreCountBusy(exact, a, b, island->held.count > 1);
    }
    planGathered(exact);
    island->brief = INFINITY;
}

// A path has ended with no meeting.
static void goOn(Exact *exact, Index index) {
    Island *island = &exact->island;
    islandGather(island, index);
    exact->chore.swing = islandSwing(island);
    exact->chore.smooth = !islandTouches(island);
    island->stride = 0;
    island->eighthOrder = false;
    planGathered(exact);
    exact->chore.eighthOrder = island->eighthOrder;
    exact->chore.machine = island->watching && !island->mutual;
    exact->chore.stride = island->stride;
}

// Joints that are apart are first put right. A rope or a limit that could not be is a jam.
static void refuseMisfits(Exact *exact) {
    if (!exact->parted) exact->outcome = TRY_OVERLAP;
    for (size_t i = 0; exact->parted && i < exact->constraints.all.count; i++) {
        const Constraint *each = &exact->constraints.all.items[i];
        if (rowSide(&each->joint) == 0 || linkMisfit(each->link, &each->joint) <= MOST_STRETCH)
            continue;
        for (int end = 0; end < each->endCount; end++)
            if (!moverIsFixed(exactMover(exact, each->ends[end])))
                exactGiveUp(exact, each->ends[end], HAND_OVER_JAM);
    }
}

static void begin(Exact *exact, uint64_t spent) {
    Arena *arena = exact->arena;
    const World *world = arena->tick->world;
    Island *island = &exact->island;
    exact->constraints.all.count = exact->queue.count = exact->efforts.count = 0;
    exact->constraints.spare = NO_INDEX;
    exact->outcome = TRY_DONE;
    island->arena = arena;
    island->constraints = &exact->constraints;
    island->now = island->time = 0;
    island->brief = INFINITY;
    island->solver.outOfMemory = false;
    island->solver.budget = budgetOfTry(arena, spent);
    Index exactCount = 0;
    bool accurate = false;
    for (Index i = 0; i < arena->firstEdge; i++) {
        Mover *mover = exactMover(exact, i);
        if (mover->role == ROLE_STILL && mover->collide) {
            Bounds bounds = pathBounds(arena, mover);
            broadphaseInsert(exact->broadphase, i, &bounds);
        }
        if (!moverIsExact(mover)) continue;
        mover->until = -1;
        exactCount++;
        accurate |= mover->role == ROLE_ACCURATE;
    }
    island->mutual = accurate && mutualForcesAct(world);
    if (!constrainLinks(island)) refuseMisfits(exact);
    constrainRemembered(island);
    // One pass over all pairs pays only where few of them would be among the others.
    exact->pairingLater = exactCount > 64 && arena->firstEdge - exactCount < exactCount / 16;
    const Purse *purse = &exactBudget(exact)->islands;
    for (Index i = 0; i < arena->bodyCount; i++) {
        uint64_t before = exact->chore.islandsBefore = purse->spent;
        if (i % 64 == 63 && tickIsInterrupted(arena->tick)) break;
        budgetBeginChore(exactBudget(exact));
        plan(exact, i);
        uint64_t quarter = purse->allowance / 4;
        if (before <= quarter && purse->spent > quarter && exactIsRunning(exact))
            choreForesee(exact);
    }
    exactBudget(exact)->choreEnd = UINT64_MAX;
    if (exact->pairingLater && exactIsRunning(exact)) aheadPairAll(exact);
    exact->pairingLater = false;
}

static void finish(Exact *exact) {
    Arena *arena = exact->arena;
    Island *island = &exact->island;
    if (!arena->tick->stopped) island->now = arena->tick->stopAt;
    for (Index i = 0; i < arena->bodyCount; i++) {
        const Mover *mover = exactMover(exact, i);
        if (mover->crowded) continue;
        if (mover->constraints == NO_INDEX) {
            pathAdvance(arena, i, island->now);
        } else if (mover->since < island->now) {
            islandGather(island, i);
            islandRelease(island);
        }
    }
}

TryResult exactRun(Exact *exact, Arena *arena, Broadphase *broadphase, bool parted,
                   uint64_t spent) {
    const Tick *tick = arena->tick;
    exact->arena = arena;
    exact->broadphase = broadphase;
    exact->parted = parted;
    begin(exact, spent);
    while (exactIsRunning(exact) && !tick->stopped && exact->queue.count > 0 &&
           exact->queue.items[0].time <= (tick->readings ? 0 : tick->stopAt)) {
        Due due = queuePop(&exact->queue);
        if (due.pathA != exactMover(exact, due.a)->path ||
            due.pathB != exactMover(exact, due.b)->path)
            continue;
        if (tickIsInterrupted(arena->tick)) break;
        exact->island.now = due.time;
        choreBegin(exact);
        if (due.a != due.b)
            meet(exact, due.a, due.b);
        else
            goOn(exact, due.a);
        choreEnd(exact);
    }
    if (exactIsRunning(exact) && tick->readings) senseIslands(&exact->island);
    if (exactIsRunning(exact) && !tick->readings) finish(exact);
    if (exact->outcome != TRY_DONE) watchUndo(&exact->island);
    return exact->outcome;
}

void exactFree(Exact *exact) {
    listFree(&exact->constraints.all);
    listFree(&exact->constraints.kept);
    listFree(&exact->queue);
    listFree(&exact->efforts);
    listFree(&exact->changed);
    islandFree(&exact->island);
}

size_t exactBytes(const Exact *exact) {
    return listBytes(&exact->constraints.all) + listBytes(&exact->constraints.kept) +
           listBytes(&exact->queue) + listBytes(&exact->efforts) + listBytes(&exact->changed) +
           islandBytes(&exact->island);
}
