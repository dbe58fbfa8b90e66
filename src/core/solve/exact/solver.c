// Gauss-Seidel sweeps choose which rows act. Newton steps then solve those rows together, which
// sweeps alone would take thousands of rounds to do under a tall or top-heavy stack.
#include "core/solve/exact/solver.h"

#include "base/vec.h"

enum { SMOOTH_ROUNDS = 2, QUICK_ROUNDS = 5, PRESSED_ROUNDS = 12, MAX_ROUNDS = 21 };
enum { MOST_DIRECT_PRODUCTS = 200000 };

static inline void setAmount(Solver *solver, SolverRow *row, double amount) {
    rowSetAmount(row, solver->motion.items, amount);
}

// What a sweep found, in the rows' measures.
typedef struct Swept {
    double change; // the largest that it made
    double effect; // the largest of any row's whole amount
} Swept;

// Corrects each row in turn by a share of its miss.
static inline __attribute__((always_inline)) Swept sweep(Solver *solver, double share) {
    Swept swept = {0, 0};
    Triple *motion = solver->motion.items;
    SolverRow *end = solver->rows.items + solver->rows.count;
    for (SolverRow *row = solver->rows.items; row < end; row++) {
        double inverseMass = row->inverseMass;
        if (inverseMass == 0) continue;
        double miss = row->target - rowMeasureOf(row, motion);
        double amount = rowAllowed(row, row->amount + share * miss / inverseMass);
        swept.change = greater(fabs(amount - row->amount) * inverseMass, swept.change);
        swept.effect = greater(swept.effect, fabs(amount) * inverseMass);
        rowSetAmount(row, motion, amount);
    }
    budgetSpend(&solver->budget, COST_ROW_SWEEP, solver->rows.count);
    return swept;
}

static Swept sweepGently(Solver *solver) {
    return sweep(solver, 0.6);
}

static RowSet rowSetOf(const Solver *solver) {
    return (RowSet){solver->rows.items, solver->rows.count, solver->motion.items,
                    solver->inverse.items, solver->motion.count};
}

static void newton(Solver *solver, bool smooth) {
    RowSet set = rowSetOf(solver);
    newtonStep(&solver->newton, &set, smooth, &solver->budget);
}

// Amounts that have run away and come back leave their rounding in the motion.
static void sumMotionAnew(Solver *solver) {
    (void)listCopy(&solver->motion, &solver->free);
    for (size_t i = 0; i < solver->rows.count; i++) {
        SolverRow *row = &solver->rows.items[i];
        double amount = row->amount;
        row->amount = 0;
        setAmount(solver, row, amount);
    }
}

// Where it finds nothing, the amounts stay as they were.
static bool pivot(Solver *solver) {
    RowSet set = rowSetOf(solver);
    for (size_t i = 0; i < set.count; i++) {
        set.rows[i].kept = set.rows[i].amount;
        set.rows[i].amount = 0;
    }
    sumMotionAnew(solver);
    bool found = pivotingSolve(&solver->pivoting, &set, &solver->budget);
    solver->outOfMemory |= solver->pivoting.outOfMemory;
    solver->pivoting.outOfMemory = false;
    if (found) newton(solver, false);
    for (size_t i = 0; !found && i < set.count; i++)
        setAmount(solver, &set.rows[i], set.rows[i].kept);
    return found;
}

// Finds its responses, and returns the size of the numbers in its measure.
static inline __attribute__((always_inline)) double prepareRow(const Solver *solver, SolverRow *row,
                                                               int ends) {
    double magnitude = fabs(row->target);
#pragma GCC unroll 2
    for (int end = 0; end < ends; end++) {
        const double *along = row->along[end].at;
        const double *inverse = solver->inverse.items[row->slots[end]].at;
        const double *motion = solver->motion.items[row->slots[end]].at;
        magnitude = magnitude + fabs(along[0] * motion[0]) + fabs(along[1] * motion[1]) +
                    fabs(along[2] * motion[2]);
        PAIR_AT(row->response[end].at) = PAIR_OF(along) * PAIR_OF(inverse);
        row->response[end].at[2] = along[2] * inverse[2];
    }
    double inverseMass = 0;
#pragma GCC unroll 2
    for (int i = 0; i < ends; i++)
#pragma GCC unroll 2
        for (int j = 0; j < ends; j++)
            if (row->slots[i] == row->slots[j])
                inverseMass += tripleDot(&row->along[i], &row->response[j]);
    row->inverseMass = inverseMass;
    return magnitude;
}

// Applies the guesses, and returns the size of the numbers in play.
static double prepare(Solver *solver) {
    double scale = 0;
    SolverRow *end = solver->rows.items + solver->rows.count;
    for (SolverRow *row = solver->rows.items; row < end; row++)
        scale = greater(scale, row->endCount == 2 ? prepareRow(solver, row, 2)
                                                  : prepareRow(solver, row, row->endCount));
    Triple *motion = solver->motion.items;
    for (SolverRow *row = solver->rows.items; row < end; row++) {
        double guess = row->amount;
        row->amount = 0;
        rowSetAmount(row, motion, rowAllowed(row, guess));
    }
    return scale;
}

// With friction, Newton steps can go round in a circle. Then ever more sweeps are given their turn,
// and a Newton step that undoes their work is taken back. Returns the largest effect on the way.
static double persevere(Solver *solver, int round) {
    Swept swept = {0, 0};
    for (int i = 0; i < 4 << (round - QUICK_ROUNDS) / 2; i++)
        swept = sweepGently(solver);
    SolverRow *rows = solver->rows.items;
    for (size_t i = 0; i < solver->rows.count; i++)
        rows[i].kept = rows[i].amount;
    newton(solver, false);
    if (sweepGently(solver).change < swept.change) return swept.effect;
    for (size_t i = 0; i < solver->rows.count; i++)
        setAmount(solver, &rows[i], rows[i].kept);
    return swept.effect;
}

static double largestEffect(const Solver *solver) {
    double largest = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        largest = greater(largest,
                          fabs(solver->rows.items[i].amount) * solver->rows.items[i].inverseMass);
    return largest;
}

// Most often every joint of a long chain holds. Where that proves wrong, the guesses are put back.
// A light body between great forces makes `scale` far larger than the motion, which is `plain`.
// That too is met to its own digits, for as long as each round helps.
static bool solveDirectly(Solver *solver, double scale, double plain, double negligible) {
    SolverRow *rows = solver->rows.items;
    size_t count = solver->rows.count;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].kind != ROW_BOUNDED || (!rowIsFree(&rows[i]) && rows[i].inverseMass > 0))
            return false;
        rows[i].kept = rows[i].amount;
    }
    Direct *direct = &solver->direct;
    solver->outOfMemory |=
        !directFactor(direct, rows, count, solver->motion.count, MOST_DIRECT_PRODUCTS);
    if (solver->outOfMemory || direct->sparse.ordering.tooCostly) return false;
    budgetSpend(&solver->budget, COST_ELIMINATION, direct->sparse.ordering.cost);
    bool met = false;
    double miss = INFINITY;
    for (int round = 0; round < (met ? MAX_ROUNDS : QUICK_ROUNDS); round++) {
        double size = greater(scale, largestEffect(solver));
        double tolerance = 1e-13 * size + negligible;
        if (!(size <= 1e12 * scale + negligible)) break;
        double fine = lesser(tolerance, 1e-11 * plain + negligible);
        double before = miss;
        miss = directStep(direct, rows, count, solver->motion.items, fine);
        budgetSpend(&solver->budget, COST_DIRECT_ROW, count);
        met = miss <= tolerance;
        if (miss <= fine || (met && miss > before / 2)) break;
    }
    for (size_t i = 0; i < count; i++)
        met = met && rows[i].amount >= rows[i].lower && rows[i].amount <= rows[i].upper;
    for (size_t i = 0; i < count && !met; i++)
        setAmount(solver, &rows[i], rows[i].kept);
    return met;
}

// With time to spare, and always under a textbook integrator, it takes the way of every earlier
// engine for as long as that went.
static bool solveInRounds(Solver *solver, double scale, double negligible) {
    bool pressed = budgetIsPressed(&solver->budget);
    bool thorough = solver->budget.thorough;
    bool mayPivot = thorough;
    int pivotRound = pressed ? QUICK_ROUNDS : MAX_ROUNDS - 1;
    int lastRound = pressed ? PRESSED_ROUNDS : MAX_ROUNDS;
    for (int round = 0;; round++) {
        Swept swept = sweep(solver, 1);
        double size = greater(scale, swept.effect);
        // Forces that grow without bound meet any relative tolerance, and answer nothing.
        bool wild = !(size <= 1e12 * scale + negligible);
        // Rows that contradict each other by a rounding error never quite agree.
        double tolerance = round < QUICK_ROUNDS ? 1e-14 : round < lastRound ? 1e-10 : 1e-6;
        double allowed = lesser(tolerance * size, thorough ? 1e-3 * scale : INFINITY);
        if (!wild && swept.change <= allowed + negligible) return true;
        if (round == lastRound || budgetIsSpent(&solver->budget)) return false;
        if (mayPivot && (wild || round == pivotRound)) {
            mayPivot = false;
            if (pivot(solver)) continue;
        }
        if (wild) return false;
        if (round < QUICK_ROUNDS) {
            if (solver->rows.count > 1) newton(solver, pressed && round < SMOOTH_ROUNDS);
            continue;
        }
        double peak = greater(persevere(solver, round), size);
        if (thorough && peak > 1e6 * greater(scale, largestEffect(solver))) sumMotionAnew(solver);
    }
}

bool solverSolve(Solver *solver, double negligible) {
    size_t count = solver->rows.count;
    if (count == 0) return true;
    if (!newtonReserve(&solver->newton, count, solver->motion.count) ||
        !listCopy(&solver->free, &solver->motion)) {
        solver->outOfMemory = true;
        return false;
    }
    double plain = prepare(solver);
    double scale = greater(plain, 1e-3 * largestEffect(solver));
    if (count >= solver->budget.fewestDirectRows && solveDirectly(solver, scale, plain, negligible))
        return true;
    return solveInRounds(solver, scale, negligible);
}

void solverFree(Solver *solver) {
    listFree(&solver->rows);
    listFree(&solver->motion);
    listFree(&solver->free);
    listFree(&solver->inverse);
    newtonFree(&solver->newton);
    pivotingFree(&solver->pivoting);
    directFree(&solver->direct);
}

size_t solverBytes(const Solver *solver) {
    return listBytes(&solver->rows) + listBytes(&solver->motion) + listBytes(&solver->free) +
           listBytes(&solver->inverse) + newtonBytes(&solver->newton) +
           pivotingBytes(&solver->pivoting) + directBytes(&solver->direct);
}
