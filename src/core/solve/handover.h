// Which bodies the exact solver hands to the crowd solver, and why. Every limit is a count and
// never a time, so that no machine's speed changes a result.
#ifndef PLUMMET_CORE_HANDOVER_H
#define PLUMMET_CORE_HANDOVER_H

#include "core/solve/mover.h"

typedef enum HandOverReason {
    HAND_OVER_NONE,
    HAND_OVER_CONTACTS,
    HAND_OVER_JOINTS,
    HAND_OVER_IMPACTS,
    HAND_OVER_JAM,
    HAND_OVER_WORK,
    HAND_OVER_NEIGHBOUR,
} HandOverReason;

// For the user, as "it ...".
const char *handOverWords(HandOverReason reason);

// Both leave alone what never moves.
void handOver(Arena *arena, Index mover, HandOverReason reason);
void handOverAll(Arena *arena, HandOverReason reason);

// What the exact solver does. The first two are all that a body in free flight needs.
typedef enum Cost {
    COST_PATH,
    COST_PREDICTION,
    COST_REPLAN,      // of one body of an island, its search for neighbours included
    COST_LOOK,        // at one pair at one time
    COST_MEASURE,     // of one constraint
    COST_LINK,        // the rows of one that is no rod or spring, for each of its spans
    COST_CHANGE_TEST, // of one constraint
    COST_MEMBER,      // its forces at one stage; twice where they vary
    COST_MUTUAL_PAIR,
    COST_ROW_SWEEP,
    COST_UNKNOWN,      // of a Newton step
    COST_DIRECT_ROW,   // of a sparse solve
    COST_COUPLING,     // of two rows
    COST_ELIMINATION,  // of two terms
    COST_SUBSTITUTION, // of one term
    COST_FORMULA_STEP,
    COST_COUNT,
} Cost;

extern const uint32_t COSTS[COST_COUNT];

typedef struct Purse {
    uint64_t spent, allowance;
} Purse;

// What one try at a tick may spend.
typedef struct Budget {
    Purse islands;       // on what the crowd could do about as well: kept small, to keep the frame
    Purse flights;       // on free flight and elastic impacts
    Purse patience;      // on small swings and orbits that are too quick for the crowd
    uint64_t mostEffort; // of `islands`, on any one body
    uint64_t choreEnd;   // of `islands`: where the chore in hand has had that much
    uint64_t usual;      // what `islands` would allow in any scene
    uint64_t smooth;     // what of `islands` went on those that touch nothing
    uint64_t calm;       // of `islands`: see budgetIsPressed
    size_t fewestDirectRows; // for which a sparse factoring pays
    size_t busyBodies;
    size_t quickStrides;
    double crawled; // the share of the tick for which linkages have crawled
    bool thorough;  // its solves may go on where those of release 1 ended
    bool hurried;   // it has fallen behind in this tick
    bool passing;   // a singular position has taken much of it
} Budget;

// Earlier tries at this tick have spent so much on islands.
Budget budgetOfTry(const Arena *arena, uint64_t spent);

static inline void budgetSpend(Budget *budget, Cost cost, uint64_t count) {
    (cost <= COST_PREDICTION ? &budget->flights : &budget->islands)->spent += COSTS[cost] * count;
}

static inline void budgetBeginChore(Budget *budget) {
    budget->choreEnd = budget->islands.spent + budget->mostEffort;
}

static inline bool budgetIsSpent(const Budget *budget) {
    return budget->islands.spent > budget->islands.allowance ||
           budget->islands.spent > budget->choreEnd ||
           budget->flights.spent > budget->flights.allowance ||
           budget->patience.spent > budget->patience.allowance;
}

// Whether so much is spent that even islands with contacts may trade their usual bits for speed.
static inline bool budgetIsPressed(const Budget *budget) {
    return budget->islands.spent > budget->calm;
}

// How an island moves that may be worth waiting for.
typedef struct Swing {
    bool swings;  // or orbits
    bool linkage; // it has a joint that is no rod or rope
    bool looped;  // it has more rods and ropes than bodies, and no springs
    bool plain;   // only its links and steady forces act
    double pace;  // how fast it moves, in lengths of its links; INFINITY where some are springs
} Swing;

// What the exact solver has just done to an island.
typedef struct IslandChore {
    uint64_t islandsBefore, flightsBefore; // what had been spent
    size_t bodies;
    bool elasticImpact;
    bool eighthOrder; // it was a long step with nothing to start or stop
    bool smooth;      // it went on, and touches nothing
    bool machine;     // it has a joint that is no rod or spring
    Swing swing;
    double stride; // of its next step; 0 unless it went on with no meeting
} IslandChore;

// Moves its cost to the purse that pays for it. Returns the effort that counts against its bodies.
uint64_t budgetCharge(Budget *budget, const Arena *arena, const IslandChore *chore);
// Whether it was spent on something too quick for either solver.
bool budgetIsOutpaced(const Budget *budget);
enum { STILL_EXACT = 100 }; // times the usual error

// How many times the usual error a smooth island may make, so as to end the tick within budget.
double budgetLooseness(Budget *budget, const Arena *arena, uint64_t effort, double now);
// Counts an impact that lost energy, or an overlap that lasts. Returns whether there are now so
// many that the busy bodies were handed over.
bool budgetCountImpact(Budget *budget, Arena *arena, Index a, Index b, bool constrained);

// Whether a body took so large a share of the greatest effort that it goes when the budget is
// spent.
bool handOverIsCostly(uint64_t effort, uint64_t greatestEffort);
// Returns whether any body had so many impacts.
bool handOverBusy(Arena *arena);

typedef struct IslandSize {
    size_t contacts;
    size_t jointRows; // that both push and pull
    size_t stopRows;  // of ropes that are taut, and of limits that are reached
} IslandSize;

// Whether an island is too large to solve exactly.
HandOverReason handOverForSize(IslandSize size);
// Whether forces between all bodies cost too much to sum for those that are still exact.
bool handOverForMutualForces(const Arena *arena);
// For a try at a tick, counted from 1: whether a crowd takes in all that its quickest body could
// reach, and whether it takes everything.
bool handOverSpreadsWide(int tries);
bool handOverTakesAll(int tries);
// Whether a crowd's island of so many bodies stays in it for the next tick.
bool handOverKeeps(size_t bodies);
// Whether one that its joints hold together is tried exactly all the same. `whirl` is the quickest
// turning of a link.
bool handOverReleases(size_t contacts, double whirl);
// Whether so many linked bodies are costly to follow exactly, where a scene has several such.
bool handOverIsMachine(size_t bodies);
// Ends a body's tick. One that was too much work twice in a row stays in the crowd for a while.
void handOverEndTick(Body *body);

#endif
