#include "core/solve/exact/rungekutta.h"

#include "core/solve/exact/dynamics.h"
#include "core/solve/exact/errors.h"
#include "core/solve/exact/fitting.h"
#include "core/solve/exact/following.h"
#include "core/solve/exact/holding.h"
#include "core/solve/exact/margins.h"
#include "core/solve/exact/rattle.h"
#include "core/solve/exact/schemes.h"
#include "core/solve/exact/stages.h"
#include "core/solve/path.h"

static const double EIGHTH_ORDER_GAIN = 8; // its steps are at least this much longer

// How many times too long a step with that ratio is. For each unit of time the error goes as h^4
// or as h^8.
static double excessOf(const Island *island, double ratio) {
    return sqrt(sqrt(island->eighthOrder ? sqrt(ratio) : ratio));
}

// Of a tick. A force that keeps turning itself over, as a hand-made friction does at rest, has its
// steps no longer looked for, but averaged by short strides.
static const double LONGEST_HOP = 1e-6;
static const double QUICK_HOP = 1e-4;
static const double CHATTERING_STRIDE = 1.0 / 128;
enum { MOST_QUICK_HOPS = 8 };

static PathCurve *curveOf(Island *island, Mover *mover) {
    Arena *arena = island->arena;
    if (mover->curve == NO_INDEX) {
        if (!tickAllocated(arena->tick, listPush(&arena->curves, (PathCurve){.stride = INFINITY})))
            return NULL;
        mover->curve = (Index)arena->curves.count - 1;
    }
    return &arena->curves.items[mover->curve];
}

// What the members' last steps have left.
typedef struct Pace {
    double stride, suited;
    double toSwitch; // the time until one that was found
    bool eighthOrder, changeNear, chatters;
} Pace;

static bool readPace(Island *island, Pace *pace) {
    *pace = (Pace){.stride = INFINITY, .toSwitch = INFINITY};
    for (size_t i = 0; i < island->members.count; i++) {
        const PathCurve *curve = curveOf(island, memberMover(island, &island->members.items[i]));
        if (!curve) return false;
        if (curve->stride < pace->stride) {
            pace->eighthOrder = curve->eighthOrder;
            pace->suited = curve->suited;
        }
        pace->stride = lesser(pace->stride, curve->stride);
        if (curve->switchAt > island->now + LONGEST_HOP * island->arena->tick->dt)
            pace->toSwitch = lesser(pace->toSwitch, curve->switchAt - island->now);
        pace->changeNear |= island->now < curve->changeNear;
        pace->chatters |= curve->quickHops >= MOST_QUICK_HOPS;
    }
    return true;
}

// A few bodies with only contacts, rods and springs have the fifth order for as long as it is quick
// enough, and so the bits of every earlier engine.
static bool allowsEighthOrder(Island *island, const Pace *pace) {
    const Budget *budget = &island->solver.budget;
    if (island->arena->tick->departures || pace->chatters || pace->changeNear) return false;
    size_t rods = 0;
    for (size_t i = 0; i < island->held.count; i++)
        rods +=
            islandConstraint(island, i)->link && !constraintIsElastic(islandConstraint(island, i));
    bool hurried = islandTouches(island) ? budgetIsPressed(budget) : budget->hurried;
    return (island->following || island->watching || hurried || rods >= budget->fewestDirectRows) &&
           !holdingHasBrake(island) && marginsAreClear(island, 0);
}

static void keepToShortSteps(Island *island, double until) {
    for (size_t i = 0; i < island->members.count; i++)
        curveOf(island, memberMover(island, &island->members.items[i]))->changeNear = until;
    island->eighthOrder = false;
}

// A step or a corner of a formula is passed in a stride so short that the forces of its start do
// for all of it.
static bool hop(Island *island, double h) {
    island->time = island->now;
    for (size_t i = 0; i < island->members.count; i++) {
        Member *member = &island->members.items[i];
        member->collider.motion = moverMotion(memberMover(island, member));
        PathCurve *curve = &island->arena->curves.items[memberMover(island, member)->curve];
        bool quick = island->now - curve->lastHop < QUICK_HOP * island->arena->tick->dt;
        curve->quickHops = quick ? curve->quickHops + 1 : 0;
        curve->lastHop = island->now;
    }
    island->eighthOrder = false;
    for (int stage = 1; stage <= FIFTH_ORDER.last; stage++)
        if (!islandAccelerate(island, stage)) return false;
    followingExpectJump(island);
    island->strainedAt = INFINITY;
    islandFitPaths(island, h);
    return true;
}

// Narrows a step that passes a switch, until `*h` only just does. Returns the longest that does
// not.
static double narrowToSwitch(Island *island, double *h) {
    const World *world = island->arena->tick->world;
    double finest = 1e-11 * island->arena->tick->dt +
                    1e-15 * world->clock.seconds / settingsSecondsPerUnit(&world->settings);
    double longestHop = LONGEST_HOP * island->arena->tick->dt;
    double smooth = 0;
    // Mostly it is just where it was foreseen.
    for (int side = 1; side >= -1; side -= 2) {
        double guess = island->firstSwitching.soonest + side * 0.4 * finest;
        if (guess > smooth && guess < *h)
            *(islandTryStep(island, guess, HEED_SWITCHES) == STEP_TAKEN ? &smooth : h) = guess;
    }
    while (*h - smooth > finest && !budgetIsSpent(&island->solver.budget)) {
        // The last step has often ended just short of it.
        double middle = smooth > 0 ? (smooth + *h) / 2 : *h > longestHop ? longestHop : finest;
        *(islandTryStep(island, middle, HEED_SWITCHES) == STEP_TAKEN ? &smooth : h) = middle;
    }
    for (size_t i = 0; i < island->members.count; i++)
        curveOf(island, memberMover(island, &island->members.items[i]))->switchAt =
            island->now + smooth;
    return smooth;
}

// Without leaving a short step for the end of the tick, or passing a switch that can be foreseen.
// Returns whether that made it shorter.
static bool chooseLength(Island *island, const Pace *pace, double *h) {
    double dt = island->arena->tick->dt;
    double left = island->arena->tick->end - island->now;
    island->stride = pace->stride;
    island->suited = 0;
    if (island->eighthOrder != pace->eighthOrder)
        island->stride *= island->eighthOrder ? EIGHTH_ORDER_GAIN : 1 / EIGHTH_ORDER_GAIN;
    double wanted = lesser(left, pace->chatters ? CHATTERING_STRIDE * dt : island->stride);
    if (wanted < left && wanted > left / 2) wanted = left / 2;
    *h = wanted;
    if (island->brief < wanted / 4) {
        *h = island->brief;
        if (island->eighthOrder && *h < wanted / EIGHTH_ORDER_GAIN) {
            island->eighthOrder = false;
            island->stride /= EIGHTH_ORDER_GAIN;
        }
    }
    if (island->following && !pace->chatters)
        *h = lesser(lesser(*h, pace->toSwitch),
                    greater(island->firstSwitching.soonest, LONGEST_HOP * dt));
    return *h < wanted;
}

// Long steps that have to shrink, as on the way to a close pass, are taken to go on shrinking.
static void chooseNextLength(Island *island, const Pace *pace, double suited) {
    island->stride = island->suited = suited;
    if (island->eighthOrder && pace->eighthOrder && suited < pace->suited)
        island->stride *= greater(suited / pace->suited, 0.3);
}

// In the very middle of a singular position, a small error in a step is a large one afterwards.
static double loosenessOf(const Island *island) {
    bool delicate = island->solver.budget.passing && island->redundancy.stresses.count > 0;
    return island->looseness > 1 && !delicate && !islandTouches(island) ? island->looseness : 1;
}

// Where constraints can change the forces are often steady, and then the fifth order takes the
// whole tick in one step. So that is tried first.
bool islandStride(Island *island) {
    double dt = island->arena->tick->dt;
    double looseness = loosenessOf(island);
    Pace pace;
    if (!readPace(island, &pace)) return false;
    if (budgetIsPressed(&island->solver.budget) && rattleStride(island)) return true;
    bool mayLengthen = allowsEighthOrder(island, &pace);
    island->eighthOrder = mayLengthen && (pace.eighthOrder || !marginsMatter(island) ||
                                          2 * pace.stride < island->arena->tick->end - island->now);
    double h;
    bool cut = chooseLength(island, &pace, &h);
    if (islandMeetsAtOnce(island) && !island->following) {
        islandFitParabolas(island, h);
        return true;
    }
    // Short of a change, a long step still pays down to this. A first guess may be far too long.
    double leastLong = h / (isinf(pace.stride) ? 64 : EIGHTH_ORDER_GAIN);
    for (;;) {
        StepOutcome outcome =
            islandTryStep(island, h, pace.chatters ? 0 : HEED_SWITCHES | HEED_MARGINS);
        bool stepped = outcome == STEP_TAKEN;
        if (outcome == STEP_SWITCHED) {
            double smooth = narrowToSwitch(island, &h);
            if (h <= LONGEST_HOP * dt) return hop(island, h);
            if (budgetIsSpent(&island->solver.budget)) return false;
            h = smooth;
            cut = true;
            continue;
        }
        if (outcome == STEP_NEAR_CHANGE) {
            islandForgetForces(island);
            h = (island->time - island->now) / 2;
            cut = mayLengthen = h >= leastLong;
            if (!mayLengthen) keepToShortSteps(island, island->time);
            continue;
        }
        ErrorRatios ratios =
            stepped ? islandErrorRatios(island, h) : (ErrorRatios){INFINITY, INFINITY};
        double ratio = ratios.worst / looseness;
        if (ratio <= 1 || (stepped && pace.chatters)) {
            island->loosened = ratios.end > STILL_EXACT;
            if (!cut)
                chooseNextLength(island, &pace,
                                 h * lesser(0.85 / excessOf(island, ratio + 1e-12), 8));
            islandFitPaths(island, h);
            return true;
        }
        if (h < 1e-10 * dt || island->arena->tick->outOfMemory ||
            budgetIsSpent(&island->solver.budget))
            return false;
        if (island->eighthOrder) islandForgetForces(island);
        double share = 0.8 / excessOf(island, ratio);
        if (mayLengthen && !island->eighthOrder && share < 0.5) {
            island->eighthOrder = true;
            share = lesser(EIGHTH_ORDER_GAIN * share, 1);
        }
        h *= greater(share, 0.1);
        cut = false;
    }
}
