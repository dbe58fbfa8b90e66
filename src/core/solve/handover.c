#include "core/solve/handover.h"

#include "core/forces/laws.h"

// The fuzzers, which run far slower, build with less.
#ifndef WORK_PER_TICK
#define WORK_PER_TICK 30000000
#endif

enum {
    WORK_PER_BODY = 40000,
    WORK_PER_LEAVER = WORK_PER_BODY / 4,
    // Even on a slow machine, this leaves the crowd time to take over within the frame.
    WORK_FOR_ISLANDS = WORK_PER_TICK / 5,
    MOST_WORK_FOR_ISLANDS = 2 * WORK_FOR_ISLANDS, // see extraWork
    CALM_WORK = WORK_FOR_ISLANDS / 3 * 2, // past this, contacts too are followed more thriftily
    LEAST_RETRY = WORK_FOR_ISLANDS / 6,

    FEWEST_DIRECT_ROWS = 8,
    MAX_ISLAND_CONTACTS = 64,
    MAX_ISLAND_JOINT_ROWS = 256,
    MAX_ISLAND_STOP_ROWS = 512,
    MUTUAL_SUMS = 40,    // that a tick must be able to afford
    SMALLEST_CROWD = 12, // bodies; a smaller island goes back to the exact solver

    BUSY_EVENTS = 13,      // costly meetings with other bodies in one tick make a body busy,
    MAX_BUSY = 24,         // and more busy bodies than this are a crowd
    CONSTRAINED_EVENT = 6, // a meeting that drags in other constraints counts as this many

    // The crowd's substeps cannot follow a quick swing or orbit, so a small one is worth waiting
    // for.
    SMALL_SCENE = 128, // bodies
    SMALL_ISLAND = 6,
    SMALL_MACHINE = 12,
    QUICK_STRIDES = 240, // to a tick
    QUICK_LONG_STRIDES = 60,
    PATIENCE = 16, // times the work of a tick
    MAX_QUICK_STRIDES = 20000,

    PROBATION_TICKS = 3,
    HOLD_TICKS = 12,

    WIDE_TRY = 3,
    MAX_TRIES = 5, // at one tick, so that its work is bounded
};

// In a step, of the length of its links.
static const double LEAST_SWING = 5e-5;
static const double LEAST_LONG_SWING = 1e-3;
static const double LONGEST_SINGULAR_PASS = 0.05; // of a tick
static const double LEAST_PASSING_PACE = 0.01;    // in a tick
static const double LONGEST_PASSING_SWING = 5e-3;

static const double CALM_WHIRL = 0.25; // radians a tick

static const double LOOSEST = 1e5;

// In nanoseconds on a processor of 4 GHz, fitted to the times of bench_ticks.
const uint32_t COSTS[COST_COUNT] = {
    [COST_FORMULA_STEP] = 5,  [COST_PATH] = 100,   [COST_PREDICTION] = 20,
    [COST_REPLAN] = 220,      [COST_LOOK] = 400,   [COST_MEASURE] = 50,
    [COST_CHANGE_TEST] = 160, [COST_MEMBER] = 40,  [COST_MUTUAL_PAIR] = 5,
    [COST_ROW_SWEEP] = 13,    [COST_COUPLING] = 1, [COST_ELIMINATION] = 1,
    [COST_SUBSTITUTION] = 1,  [COST_LINK] = 90,    [COST_DIRECT_ROW] = 22,
    [COST_UNKNOWN] = 65,
};

const char *handOverWords(HandOverReason reason) {
    static const char *const WORDS[] = {
        [HAND_OVER_NONE] = "it was in a crowd in the last tick",
        [HAND_OVER_CONTACTS] = "it is among too many contacts to solve exactly",
        [HAND_OVER_JOINTS] = "it is among too many joints to solve exactly",
        [HAND_OVER_IMPACTS] = "it is among too many impacts to follow one at a time",
        [HAND_OVER_JAM] = "it is jammed, so that no rigid forces could hold it",
        [HAND_OVER_WORK] = "it would take too long to follow exactly",
        [HAND_OVER_NEIGHBOUR] = "it may touch a crowd, or is linked to one",
    };
    return WORDS[reason];
}

void handOver(Arena *arena, Index mover, HandOverReason reason) {
    Mover *handed = &arena->movers.items[mover];
    if (moverIsFixed(handed) || handed->crowded) return;
    handed->crowded = true;
    Body *body = arenaBody(arena, mover);
    body->crowdReason = (uint8_t)reason;
    if ((reason == HAND_OVER_WORK || reason == HAND_OVER_JAM) && !arena->tick->departures)
        body->crowdTicks = PROBATION_TICKS + (body->crowdTicks > 0 ? HOLD_TICKS : 0);
}

void handOverAll(Arena *arena, HandOverReason reason) {
    for (Index i = 0; i < arena->bodyCount; i++)
        handOver(arena, i, reason);
}

void handOverEndTick(Body *body) {
    if (body->crowdTicks > 0) body->crowded |= --body->crowdTicks >= PROBATION_TICKS;
}

bool handOverBusy(Arena *arena) {
    bool any = false;
    for (Index i = 0; i < arena->bodyCount; i++) {
        if (arena->movers.items[i].busy < BUSY_EVENTS) continue;
        handOver(arena, i, HAND_OVER_IMPACTS);
        any = true;
    }
    return any;
}

bool handOverIsCostly(uint64_t effort, uint64_t greatestEffort) {
    return effort > greatestEffort / 4;
}

// A small crowd leaves more of the frame, which is worth risking while there is none yet.
static uint64_t extraWork(const Arena *arena) {
    if (arena->bodyCount >= SMALL_SCENE) return 0;
    for (Index i = 0; i < arena->bodyCount; i++)
        if (arena->movers.items[i].crowded) return 0;
    double share = lesser(2 - 2.0 * arena->bodyCount / SMALL_SCENE, 1);
    return (uint64_t)(share * (MOST_WORK_FOR_ISLANDS - WORK_FOR_ISLANDS));
}

Budget budgetOfTry(const Arena *arena, uint64_t spent) {
    uint64_t perBody = WORK_PER_BODY * (uint64_t)arena->bodyCount;
    Budget budget = {.flights.allowance = WORK_PER_TICK + perBody,
                     .patience.allowance = PATIENCE * (uint64_t)WORK_PER_TICK,
                     .choreEnd = UINT64_MAX};
    // Textbook integrators keep their bits for good, so their contacts are never hurried.
    if (arena->tick->departures) {
        budget.calm = UINT64_MAX;
        budget.mostEffort = budget.usual = budget.islands.allowance =
            budget.flights.allowance / 2 * 5;
        budget.fewestDirectRows = SIZE_MAX;
        return budget;
    }
    // What comes from a crowd has no exactness to lose, so less is risked on it.
    for (Index i = 0; perBody / 2 > WORK_FOR_ISLANDS && i < arena->bodyCount; i++)
        if (arenaBody(arena, i)->approximate && !arena->movers.items[i].crowded)
            perBody -= WORK_PER_BODY - WORK_PER_LEAVER;
    uint64_t whole = perBody / 2 > WORK_FOR_ISLANDS ? perBody / 2 : WORK_FOR_ISLANDS;
    uint64_t least = whole / WORK_FOR_ISLANDS * LEAST_RETRY;
    uint64_t extra = extraWork(arena);
    budget.usual = spent < whole - least ? whole - spent : least;
    whole += extra;
    budget.islands.allowance = spent < whole - least ? whole - spent : least;
    uint64_t calm = perBody / 2 > CALM_WORK ? perBody / 2 : CALM_WORK;
    budget.calm = spent < calm ? calm - spent : 0;
    budget.mostEffort = WORK_FOR_ISLANDS + extra;
    budget.fewestDirectRows = FEWEST_DIRECT_ROWS;
    budget.thorough = true;
    return budget;
}

// Steps in which nothing gets anywhere are those of a jam that trembles, which is no swing. But a
// linkage also takes them for a moment as it passes a singular position.
static bool trembles(Budget *budget, const IslandChore *chore, double dt) {
    double least = chore->eighthOrder ? LEAST_LONG_SWING : LEAST_SWING;
    if (!chore->swing.plain || chore->swing.pace * chore->stride >= least) return false;
    if (chore->swing.linkage) budget->crawled += chore->stride / dt;
    return !chore->swing.linkage || budget->crawled > LONGEST_SINGULAR_PASS;
}

// A linkage that is well under way and yet takes short steps is at a singular position.
static bool passesSingularity(const IslandChore *chore, double dt) {
    return chore->swing.linkage && chore->swing.plain &&
           chore->swing.pace * dt > LEAST_PASSING_PACE &&
           chore->swing.pace * chore->stride < LONGEST_PASSING_SWING && chore->stride > 0;
}

static bool isQuickSwing(Budget *budget, const Tick *tick, const IslandChore *chore, bool small) {
    if (!chore->swing.swings || chore->stride == 0) return false;
    double share = chore->stride / tick->dt;
    bool quick = chore->machine && chore->eighthOrder
                     ? chore->bodies <= SMALL_MACHINE && share * QUICK_LONG_STRIDES < 1
                     : small && share * QUICK_STRIDES < 1;
    return quick && (tick->departures || !trembles(budget, chore, tick->dt));
}

// What an effort counts as.
static uint64_t weigh(const Budget *budget, const IslandChore *chore, uint64_t effort, double dt,
                      bool singular) {
    // A long smooth step is seldom thrown away, so it need not leave the crowd so much time.
    // A singular position is soon passed, and the crowd would lose three digits there.
    if (chore->eighthOrder && budget->islands.spent < budget->usual)
        effort -= singular ? effort / 3 * 2 : chore->smooth ? effort / 3 : 0;
    // Rods that get nowhere, or that close loops, may be all but jammed, and get no extra work.
    const Swing *swing = &chore->swing;
    if (!swing->swings || swing->linkage ||
        (swing->pace * dt >= LEAST_PASSING_PACE && !swing->looped))
        return effort;
    return (uint64_t)((double)effort * (double)budget->islands.allowance / (double)budget->usual);
}

uint64_t budgetCharge(Budget *budget, const Arena *arena, const IslandChore *chore) {
    if (!arena->tick->departures) budgetSpend(budget, COST_REPLAN, chore->bodies);
    uint64_t effort = budget->islands.spent - chore->islandsBefore;
    bool small = chore->bodies <= SMALL_ISLAND || arena->tick->departures;
    bool singular = !arena->tick->departures && passesSingularity(chore, arena->tick->dt);
    if (arena->bodyCount <= SMALL_SCENE && isQuickSwing(budget, arena->tick, chore, small)) {
        budget->patience.spent += effort + budget->flights.spent - chore->flightsBefore;
        budget->flights.spent = chore->flightsBefore;
        budget->quickStrides++;
        // There, more steps than this only follow the rounding errors.
        budget->passing |= singular && budget->patience.spent > LEAST_RETRY;
    } else if (small && chore->elasticImpact) {
        budget->flights.spent += effort;
    } else {
        effort = weigh(budget, chore, effort, arena->tick->dt, singular);
        budget->passing |= singular && budget->islands.spent > LEAST_RETRY;
        if (chore->smooth) budget->smooth += effort;
        budget->islands.spent = chore->islandsBefore + effort;
        return effort;
    }
    budget->islands.spent = chore->islandsBefore;
    return 0;
}

bool budgetIsOutpaced(const Budget *budget) {
    return budget->patience.spent > budget->patience.allowance &&
           budget->quickStrides > MAX_QUICK_STRIDES;
}

// First the steps lengthen as far as is still exact. Only what falls behind even so goes further.
double budgetLooseness(Budget *budget, const Arena *arena, uint64_t effort, double now) {
    if (arena->tick->departures) return 1;
    double used = greater((double)budget->islands.spent / (double)budget->islands.allowance,
                          (double)effort / (double)budget->mostEffort);
    double done = now / arena->tick->dt;
    double smooth = (double)budget->smooth / (double)budget->usual;
    budget->hurried |= smooth > 0.15 + 0.5 * done || budgetIsPressed(budget);
    if (!budget->hurried) return budget->passing ? STILL_EXACT : 1;
    double stretch = 1 + 100 * greater(used - (0.75 + 0.2 * done), 0);
    return lesser(STILL_EXACT * stretch * stretch * stretch * stretch, LOOSEST);
}

bool budgetCountImpact(Budget *budget, Arena *arena, Index a, Index b, bool constrained) {
    Mover *pair[] = {&arena->movers.items[a], &arena->movers.items[b]};
    if (moverIsFixed(pair[0]) || moverIsFixed(pair[1])) return false;
    bool handed = false;
    for (int i = 0; i < 2; i++) {
        if (pair[i]->busy >= BUSY_EVENTS) continue;
        pair[i]->busy = (uint8_t)(pair[i]->busy + (constrained ? CONSTRAINED_EVENT : 1));
        if (pair[i]->busy < BUSY_EVENTS || ++budget->busyBodies <= MAX_BUSY) continue;
        handed = handOverBusy(arena);
    }
    return handed;
}

HandOverReason handOverForSize(IslandSize size) {
    if (size.contacts > MAX_ISLAND_CONTACTS) return HAND_OVER_CONTACTS;
    bool many = size.jointRows > MAX_ISLAND_JOINT_ROWS || size.stopRows > MAX_ISLAND_STOP_ROWS;
    return many ? HAND_OVER_JOINTS : HAND_OVER_NONE;
}

bool handOverTakesAll(int tries) {
    return tries >= MAX_TRIES;
}

bool handOverSpreadsWide(int tries) {
    return tries >= WIDE_TRY;
}

bool handOverForMutualForces(const Arena *arena) {
    if (!mutualForcesAct(arena->tick->world)) return false;
    uint64_t exact = 0;
    for (Index i = 0; i < arena->bodyCount; i++)
        exact += arena->movers.items[i].role == ROLE_ACCURATE && !arena->movers.items[i].crowded;
    return mutualPairs(exact, arena->bodyCount) * COSTS[COST_MUTUAL_PAIR] * MUTUAL_SUMS > CALM_WORK;
}

bool handOverIsMachine(size_t bodies) {
    return bodies > SMALL_ISLAND;
}

bool handOverKeeps(size_t bodies) {
    return bodies >= SMALLEST_CROWD;
}

bool handOverReleases(size_t contacts, double whirl) {
    return contacts < SMALLEST_CROWD && whirl < CALM_WHIRL;
}
