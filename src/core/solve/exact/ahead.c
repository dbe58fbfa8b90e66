#include "core/solve/exact/ahead.h"

#include "core/solve/exact/chores.h"
#include "core/solve/exact/predict.h"
#include "core/solve/path.h"
#include "core/solve/ring.h"

static void schedule(Exact *exact, double time, Index a, Index b) {
    Due due = {time, a, b, exactMover(exact, a)->path, exactMover(exact, b)->path};
    tickAllocated(exact->arena->tick, queuePush(&exact->queue, due));
}

static void predictPair(Exact *exact, Index a, Index b) {
    const Mover *other = exactMover(exact, b);
    if (exactMover(exact, a)->role == ROLE_DRIVEN && (moverIsFixed(other) || other->crowded))
        return;
    if (other->crowded) {
        exactGiveUp(exact, a, HAND_OVER_NEIGHBOUR);
        return;
    }
    double now = exact->island.now;
    Prediction prediction = predictMeeting(exact->arena, &exact->constraints, a, b, now);
    budgetSpend(exactBudget(exact), COST_PREDICTION, 1);
    budgetSpend(exactBudget(exact), COST_LOOK, (uint64_t)prediction.looks);
    if (prediction.overlap > 0 && !exact->parted && now == 0) exact->outcome = TRY_OVERLAP;
    if (prediction.overlap > 0 && exact->parted) choreCountBusy(exact, a, b, false);
    if (prediction.time <= lesser(exactMover(exact, a)->until, other->until))
        schedule(exact, prediction.time, a, b);
}

void aheadFollow(Exact *exact, Index index) {
    Mover *mover = exactMover(exact, index);
    if (!vecIsZero(exact->arena->ring)) ringLimitPath(exact->arena, mover);
    Bounds bounds = pathBounds(exact->arena, mover);
    forNeighbours(exact, index, &bounds, predictPair);
    if (mover->collide) broadphaseInsert(exact->broadphase, index, &bounds);
    if (mover->until < exact->arena->tick->end) schedule(exact, mover->until, index, index);
    budgetSpend(exactBudget(exact), COST_PATH, 1);
    choreCheckBudget(exact, index);
}

static bool predictPairs(void *context, const ItemPair *pairs, size_t count) {
    Exact *exact = context;
    for (size_t i = 0; i < count; i++) {
        bool turned = !moverIsExact(exactMover(exact, pairs[i].item));
        Index a = turned ? pairs[i].other : pairs[i].item;
        Index b = turned ? pairs[i].item : pairs[i].other;
        const Mover *mover = exactMover(exact, a);
        if (!moverIsExact(mover) || (mover->jointed && arenaJoined(exact->arena, a, b))) continue;
        predictPair(exact, a, b);
        choreCheckBudget(exact, a);
    }
    return exactIsRunning(exact) && !tickIsInterrupted(exact->arena->tick);
}

void aheadPairAll(Exact *exact) {
    broadphasePairs(exact->broadphase, UINT32_MAX, predictPairs, exact);
}
