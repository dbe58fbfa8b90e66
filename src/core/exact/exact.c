#include "core/exact/exact.h"

#include "core/engine/path.h"
#include "core/exact/carry.h"
#include "core/exact/impact.h"
#include "core/exact/plan.h"
#include "core/exact/predict.h"

// The fuzzers, which run far slower, build with less.
#ifndef WORK_PER_TICK
#define WORK_PER_TICK 30000000
#endif

// The limits of exactness, all counts, so that no machine's speed changes a result.
enum {
    BUSY_EVENTS = 13, // costly meetings with other bodies in one tick make a body busy,
    MAX_BUSY = 24,    // and more busy bodies than this are a crowd
    TIED_EVENT = 6,   // a meeting that drags in other ties counts as this many
    WORK_PER_BODY = 40000,
    // The crowd is made for contacts. In a small scene, swinging and orbiting are worth waiting
    // for.
    SMALL_SCENE = 128,   // bodies
    PATIENCE = 16,       // times the allowance
    MAX_STRIDES = 20000, // in a tick, past which the crowd's substeps could not follow either
};

static Mover *moverAt(const Exact *exact, Index index) {
    return &exact->arena->movers.items[index];
}

static bool isExact(const Mover *mover) {
    return mover->role != ROLE_STILL && !mover->crowded;
}

static void handOver(Exact *exact, Index index) {
    Mover *mover = moverAt(exact, index);
    mover->crowded |= mover->role != ROLE_STILL;
    exact->outcome = OUTCOME_HAND_OVER;
}

static void handOverBusy(Exact *exact) {
    for (Index i = 0; i < exact->arena->bodyCount; i++)
        if (moverAt(exact, i)->busy >= BUSY_EVENTS) handOver(exact, i);
}

static void countBusy(Exact *exact, Index a, Index b, int events) {
    Mover *pair[] = {moverAt(exact, a), moverAt(exact, b)};
    if (pair[0]->role == ROLE_STILL || pair[1]->role == ROLE_STILL) return;
    for (int i = 0; i < 2; i++) {
        if (pair[i]->busy >= BUSY_EVENTS) continue;
        pair[i]->busy = (uint8_t)(pair[i]->busy + events);
        if (pair[i]->busy >= BUSY_EVENTS && ++exact->busyCount > MAX_BUSY) handOverBusy(exact);
    }
}

static bool isRunning(const Exact *exact) {
    return exact->outcome == OUTCOME_DONE && !exact->arena->tick->outOfMemory;
}

static uint64_t spent(const Exact *exact) {
    return exact->cluster.solver.work + 3 * exact->broadphase->looks;
}

static void spend(Exact *exact, uint64_t work, Index spender) {
    exact->cluster.solver.work += work;
    if (spent(exact) <= exact->cluster.solver.allowance) return;
    handOver(exact, spender);
    handOverBusy(exact);
}

static void schedule(Exact *exact, double time, Index a, Index b) {
    Due due = {time, a, b, moverAt(exact, a)->path, moverAt(exact, b)->path};
    tickAllocated(exact->arena->tick, queuePush(&exact->queue, due));
}

static void predictPair(Exact *exact, Index a, Index b) {
    const Mover *other = moverAt(exact, b);
    if (other->crowded) {
        handOver(exact, a);
        return;
    }
    double now = exact->cluster.now;
    Prediction prediction = predictMeeting(exact->arena, &exact->ties, a, b, now);
    exact->cluster.solver.work += 20 + 150 * (uint64_t)prediction.looks;
    if (prediction.overlap > 0 && !exact->parted && now == 0) exact->outcome = OUTCOME_OVERLAP;
    if (prediction.overlap > 0 && exact->parted) countBusy(exact, a, b, 1);
    if (prediction.time <= lesser(moverAt(exact, a)->until, other->until))
        schedule(exact, prediction.time, a, b);
}

// Calls `visit` for everything that a mover within these bounds could meet.
static inline void forNeighbours(Exact *exact, Index index, const Bounds *bounds,
                                 void (*visit)(Exact *, Index, Index)) {
    const Arena *arena = exact->arena;
    const Mover *mover = moverAt(exact, index);
    if (mover->collide ? !exact->pairingLater : arena->firstEdge > arena->bodyCount) {
        Broadphase *broadphase = exact->broadphase;
        broadphaseQuery(broadphase, bounds, UINT32_MAX);
        for (size_t i = 0; i < broadphase->found.count; i++) {
            Index other = broadphase->found.items[i];
            if (other == index || (!mover->collide && other < arena->bodyCount)) continue;
            if (!mover->rodded || !arenaRodJoins(arena, index, other)) visit(exact, index, other);
        }
    }
    for (unsigned sides = arenaEdgesReached(arena, mover, bounds); sides != 0; sides &= sides - 1)
        visit(exact, index, arena->firstEdge + (Index)__builtin_ctz(sides));
}

// Looks ahead along a new path. Those that are not yet back in the broadphase will look for it.
static void follow(Exact *exact, Index index) {
    const Mover *mover = moverAt(exact, index);
    Bounds bounds = pathBounds(exact->arena, mover);
    forNeighbours(exact, index, &bounds, predictPair);
    if (mover->collide) broadphaseInsert(exact->broadphase, index, &bounds);
    if (mover->until < exact->arena->tick->dt) schedule(exact, mover->until, index, index);
    spend(exact, 100, index);
}

static void retire(Exact *exact, Index index) {
    Mover *mover = moverAt(exact, index);
    if (mover->role == ROLE_STILL) return;
    mover->path++;
    mover->until = -1;
    broadphaseRemove(exact->broadphase, index);
}

static void handOverCluster(Exact *exact) {
    const Cluster *cluster = &exact->cluster;
    exact->arena->tick->outOfMemory |= cluster->solver.outOfMemory;
    for (size_t i = 0; i < cluster->members.count; i++)
        handOver(exact, cluster->members.items[i].party.index);
}

// Gives a retired mover, and all that is tied to it, their next paths.
static void plan(Exact *exact, Index index) {
    Cluster *cluster = &exact->cluster;
    if (moverAt(exact, index)->until >= 0 || !isRunning(exact)) return;
    if (planFlight(cluster, index)) {
        follow(exact, index);
        return;
    }
    clusterGather(cluster, index);
    if (!isRunning(exact) || !planCluster(cluster)) handOverCluster(exact);
    for (size_t i = 0; i < cluster->members.count && isRunning(exact); i++)
        follow(exact, cluster->members.items[i].party.index);
    clusterRelease(cluster);
}

// The gathered cluster may have fallen into several.
static void planGathered(Exact *exact) {
    Cluster *cluster = &exact->cluster;
    exact->changed.count = 0;
    for (size_t i = 0; i < cluster->members.count; i++) {
        Index index = cluster->members.items[i].party.index;
        retire(exact, index);
        tickAllocated(exact->arena->tick, listPush(&exact->changed, index));
    }
    if (isRunning(exact)) planCutParted(cluster);
    clusterRelease(cluster);
    for (size_t i = 0; i < exact->changed.count; i++)
        plan(exact, exact->changed.items[i]);
}

static void joinIfDue(Exact *exact, Index a, Index b) {
    Cluster *cluster = &exact->cluster;
    if (!moverAt(exact, b)->crowded && !clusterIsTooLarge(cluster) && impactIsDue(cluster, a, b))
        impactJoin(cluster, a, b);
}

// Impacts of one instant that share a body are solved together, so that symmetry is kept.
static void joinSimultaneous(Exact *exact) {
    const Cluster *cluster = &exact->cluster;
    for (size_t i = 0; i < cluster->members.count && !clusterIsTooLarge(cluster); i++) {
        Index index = cluster->members.items[i].party.index;
        const Mover *mover = moverAt(exact, index);
        Bounds bounds = moverBounds(mover, 2 * skinOf(mover, mover, exact->arena->tick->dt));
        forNeighbours(exact, index, &bounds, joinIfDue);
    }
}

static bool meetPlainly(Exact *exact, Index a, Index b) {
    Cluster *cluster = &exact->cluster;
    Tick *tick = exact->arena->tick;
    if (cluster->attracting || moverAt(exact, a)->ties != NO_INDEX ||
        moverAt(exact, b)->ties != NO_INDEX)
        return false;
    pathAdvance(exact->arena, a, cluster->now);
    pathAdvance(exact->arena, b, cluster->now);
    double heat = tick->ledger.heat;
    if (!impactPlain(exact->arena, a, b, cluster->now)) return false;
    if (tick->ledger.heat != heat) countBusy(exact, a, b, 1);
    retire(exact, a);
    retire(exact, b);
    plan(exact, a);
    plan(exact, b);
    return true;
}

static void meet(Exact *exact, Index a, Index b) {
    Cluster *cluster = &exact->cluster;
    const Queue *queue = &exact->queue;
    bool alone =
        queue->count == 0 || queue->items[0].time > cluster->now + 1e-9 * exact->arena->tick->dt;
    if (alone && meetPlainly(exact, a, b)) return;
    if (impactJoin(cluster, a, b)) {
        if (!alone) joinSimultaneous(exact);
        double heat = exact->arena->tick->ledger.heat;
        if (!isRunning(exact) || !impactSolve(cluster)) handOverCluster(exact);
        if (exact->arena->tick->ledger.heat > heat)
            countBusy(exact, a, b, cluster->bonds.count > 1 ? TIED_EVENT : 1);
    }
    planGathered(exact);
}

static bool swingsOrOrbits(const Cluster *cluster) {
    if (cluster->attracting) return true;
    for (size_t i = 0; i < cluster->bonds.count; i++)
        if (!bondTie(cluster, &cluster->bonds.items[i])->link) return false;
    return cluster->bonds.count > 0;
}

// A path has ended with no meeting.
static void goOn(Exact *exact, Index index) {
    Cluster *cluster = &exact->cluster;
    uint64_t before = spent(exact);
    clusterGather(cluster, index);
    bool patient = exact->arena->bodyCount <= SMALL_SCENE && swingsOrOrbits(cluster);
    planGathered(exact);
    if (!patient) return;
    cluster->solver.allowance += (spent(exact) - before) / PATIENCE * (PATIENCE - 1);
    if (++exact->strides > MAX_STRIDES && exact->outcome == OUTCOME_HAND_OVER &&
        spent(exact) > PATIENCE / 2 * (uint64_t)WORK_PER_TICK)
        exact->arena->tick->tooQuick = arenaId(exact->arena, index);
}

static bool predictPairs(void *context, const ItemPair *pairs, size_t count) {
    Exact *exact = context;
    for (size_t i = 0; i < count; i++) {
        bool turned = !isExact(moverAt(exact, pairs[i].item));
        Index a = turned ? pairs[i].other : pairs[i].item;
        Index b = turned ? pairs[i].item : pairs[i].other;
        const Mover *mover = moverAt(exact, a);
        if (!isExact(mover) || (mover->rodded && arenaRodJoins(exact->arena, a, b))) continue;
        predictPair(exact, a, b);
        spend(exact, 0, a);
    }
    return isRunning(exact);
}

static void begin(Exact *exact) {
    Arena *arena = exact->arena;
    const World *world = arena->tick->world;
    Cluster *cluster = &exact->cluster;
    exact->ties.all.count = exact->queue.count = exact->busyCount = exact->strides = 0;
    exact->ties.spare = NO_INDEX;
    exact->outcome = OUTCOME_DONE;
    cluster->arena = arena;
    cluster->ties = &exact->ties;
    cluster->now = 0;
    cluster->attracting = false;
    cluster->solver.work = 0;
    cluster->solver.outOfMemory = false;
    cluster->solver.allowance = WORK_PER_TICK + WORK_PER_BODY * (uint64_t)arena->bodyCount;
    Index exactCount = 0;
    for (Index i = 0; i < arena->firstEdge; i++) {
        Mover *mover = moverAt(exact, i);
        if (mover->role == ROLE_STILL && mover->collide) {
            Bounds bounds = pathBounds(arena, mover);
            broadphaseInsert(exact->broadphase, i, &bounds);
        }
        if (!isExact(mover)) continue;
        mover->until = -1;
        exactCount++;
        cluster->attracting |= mover->role == ROLE_ACCURATE && world->settings.attraction != 0;
    }
    if (!tieLinks(cluster) && !exact->parted) exact->outcome = OUTCOME_OVERLAP;
    tieRemembered(cluster);
    // One pass over all pairs pays only where few of them would be among the others.
    exact->pairingLater = exactCount > 64 && arena->firstEdge - exactCount < exactCount / 16;
    for (Index i = 0; i < arena->bodyCount; i++)
        plan(exact, i);
    if (exact->pairingLater && isRunning(exact))
        broadphasePairs(exact->broadphase, UINT32_MAX, predictPairs, exact);
    exact->pairingLater = false;
}

static void finish(Exact *exact) {
    Arena *arena = exact->arena;
    Cluster *cluster = &exact->cluster;
    if (!arena->tick->stopped) cluster->now = arena->tick->stopAt;
    for (Index i = 0; i < arena->bodyCount; i++) {
        const Mover *mover = moverAt(exact, i);
        if (mover->crowded) continue;
        if (mover->ties == NO_INDEX) {
            pathAdvance(arena, i, cluster->now);
        } else if (mover->since < cluster->now) {
            clusterGather(cluster, i);
            clusterRelease(cluster);
        }
    }
}

Outcome exactRun(Exact *exact, Arena *arena, Broadphase *broadphase, bool parted) {
    const Tick *tick = arena->tick;
    exact->arena = arena;
    exact->broadphase = broadphase;
    exact->parted = parted;
    begin(exact);
    while (isRunning(exact) && !tick->stopped && exact->queue.count > 0 &&
           exact->queue.items[0].time <= tick->stopAt) {
        Due due = queuePop(&exact->queue);
        if (due.pathA != moverAt(exact, due.a)->path || due.pathB != moverAt(exact, due.b)->path)
            continue;
        exact->cluster.now = due.time;
        if (due.a != due.b)
            meet(exact, due.a, due.b);
        else
            goOn(exact, due.a);
    }
    if (isRunning(exact)) finish(exact);
    return exact->outcome;
}

void exactFree(Exact *exact) {
    listFree(&exact->ties.all);
    listFree(&exact->queue);
    listFree(&exact->changed);
    clusterFree(&exact->cluster);
}

size_t exactBytes(const Exact *exact) {
    return listBytes(&exact->ties.all) + listBytes(&exact->queue) + listBytes(&exact->changed) +
           clusterBytes(&exact->cluster);
}
