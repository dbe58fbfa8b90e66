#include "core/solve/exact/newton.h"

#include <string.h>

#include "base/banded.h"

#define NO_PUSH UINT32_MAX

// Rows that say the same thing twice would leave the matrix singular without this.
static const double HAIR = 1e-11;
// Rounding over the hair decides how such rows share their load. Where friction follows that load,
// the motion then trembles from one solve to the next, and steps shrink without end. A thicker hair
// calms it, and a second pass takes back what it has cost.
static const double THICK_HAIR = 1e-7;

// The equations of one step, in the room of `numbers`.
typedef struct Step {
    Newton *newton;
    RowSet set;
    bool smooth;
    double hair;
    Banded equations;
    double *ratios;  // for each unknown, as followerRatio
    Pair *sums;      // one equation's terms: from each unknown, and from its follower
    double *changes; // for each row
} Step;

enum { SHORT_LISTS = 5 };

bool newtonReserve(Newton *newton, size_t rows, size_t slots) {
    return listReserve(&newton->numbers, (rows + SHORT_LISTS) * bandedWidth(rows)) &&
           listReserve(&newton->unknowns, rows) && listReserve(&newton->exchanges, rows) &&
           listReserve(&newton->pushes, MAX_ROW_TERMS * rows) &&
           listReserve(&newton->firstPushes, slots) && listReserve(&newton->lastUnknowns, slots);
}

static Step stepIn(Newton *newton, const RowSet *set, bool smooth) {
    size_t width = bandedWidth(set->count);
    double *numbers = newton->numbers.items;
    return (Step){newton,
                  *set,
                  smooth,
                  HAIR,
                  {.terms = numbers + SHORT_LISTS * width,
                   .sides = numbers,
                   .exchanges = newton->exchanges.items},
                  numbers + width,
                  (Pair *)(numbers + 2 * width),
                  numbers + 4 * width};
}

// Friction at its limit follows its normal row by this ratio.
static double followerRatio(const SolverRow *normal) {
    return normal->amount > 0 ? normal[1].amount / normal->amount : 0;
}

static void findUnknowns(Step *step) {
    const SolverRow *rows = step->set.rows;
    uint32_t *unknowns = step->newton->unknowns.items;
    size_t count = 0;
    bool afterFree = false;
    step->hair = HAIR;
    for (uint32_t i = 0; i < step->set.count; i++) {
        bool free = rowIsFree(&rows[i]);
        step->changes[i] = 0;
        if (free) {
            step->ratios[count] = 0;
            unknowns[count++] = i;
        } else if (afterFree && rows[i].kind >= ROW_GRIPS) {
            step->ratios[count - 1] = followerRatio(&rows[i - 1]);
            if (step->smooth && step->ratios[count - 1] != 0) step->hair = THICK_HAIR;
        }
        afterFree = free;
    }
    if (count % 2 == 1) step->ratios[count] = 0;
    step->equations.count = count;
}

// Lists the pushes on each body in order. The band is how far apart two unknowns that move one body
// can be: 1 or 2 along a chain of any length.
static void listPushes(Step *step) {
    uint32_t *firstPushes = step->newton->firstPushes.items;
    uint32_t *lastUnknowns = step->newton->lastUnknowns.items;
    Push *pushes = step->newton->pushes.items;
    for (size_t slot = 0; slot < step->set.slots; slot++)
        firstPushes[slot] = NO_PUSH;
    uint32_t count = 0;
    uint32_t band = 0;
    for (uint32_t j = (uint32_t)step->equations.count; j-- > 0;) {
        const SolverRow *row = &step->set.rows[step->newton->unknowns.items[j]];
        const SolverRow *follower = row + (step->ratios[j] != 0);
        for (int end = row->endCount; end-- > 0;) {
            uint32_t slot = row->slots[end];
            if (step->set.inverse[slot].at[0] == 0) continue;
            if (firstPushes[slot] == NO_PUSH) lastUnknowns[slot] = j;
            if (lastUnknowns[slot] - j > band) band = lastUnknowns[slot] - j;
            const double *own = row->response[end].at;
            const double *followed = follower->response[end].at;
            pushes[count] =
                (Push){{{own[0], followed[0]}, {own[1], followed[1]}, {own[2], followed[2]}},
                       j,
                       firstPushes[slot]};
            firstPushes[slot] = count++;
        }
    }
    step->equations.band = band;
}

// Each term is how much one unit of an unknown changes this one's measure, over its own effect.
static void writeEquation(const Step *step, size_t i) {
    const SolverRow *row = &step->set.rows[step->newton->unknowns.items[i]];
    const Push *pushes = step->newton->pushes.items;
    Pair *sums = step->sums;
    for (int end = 0; end < row->endCount; end++) {
        double x = row->along[end].at[0], y = row->along[end].at[1], turn = row->along[end].at[2];
        for (uint32_t at = step->newton->firstPushes.items[row->slots[end]]; at != NO_PUSH;
             at = pushes[at].next) {
            const Pair *response = pushes[at].response;
            sums[pushes[at].unknown] += x * response[0] + y * response[1] + turn * response[2];
        }
    }
    double *terms = &step->equations.terms[i * bandedWidth(step->equations.count)];
    const double *ratios = step->ratios;
    double inverseMass = row->inverseMass;
    Columns columns = bandedColumns(&step->equations, i);
    for (size_t j = columns.first; j < columns.end; j += 2) {
        Pair own = {sums[j][0], sums[j + 1][0]};
        Pair followed = {sums[j][1], sums[j + 1][1]};
        PAIR_AT(&terms[j]) = (own + PAIR_OF(&ratios[j]) * followed) / inverseMass;
        sums[j] = sums[j + 1] = (Pair){0, 0};
    }
    terms[i] += step->hair;
    step->equations.sides[i] = (row->target - rowMeasureOf(row, step->set.motion)) / inverseMass;
}

static void addChanges(const Step *step) {
    for (size_t j = 0; j < step->equations.count; j++) {
        double *change = &step->changes[step->newton->unknowns.items[j]];
        change[0] += step->equations.sides[j];
        if (step->ratios[j] != 0) change[1] = step->ratios[j] * change[0];
    }
}

// Finds the change to every row that meets all the free rows' targets.
static bool findChanges(Step *step, Budget *budget) {
    findUnknowns(step);
    listPushes(step);
    size_t count = step->equations.count;
    memset(step->sums, 0, bandedWidth(count) * sizeof(Pair));
    for (size_t i = 0; i < count; i++)
        writeEquation(step, i);
    budgetSpend(budget, COST_UNKNOWN, count);
    size_t reach = 3 * step->equations.band + 1;
    size_t terms = count * (reach < count ? reach : count);
    budgetSpend(budget, COST_COUPLING, terms);
    step->equations.products = 0;
    bool solved = bandedSolve(&step->equations);
    budgetSpend(budget, COST_ELIMINATION, step->equations.products / 2);
    if (!solved) return false;
    budgetSpend(budget, COST_SUBSTITUTION, terms);
    addChanges(step);
    if (step->hair == HAIR) return true;
    for (size_t j = 0; j < count; j++)
        step->equations.sides[j] *= step->hair;
    if (!bandedSolveAgain(&step->equations)) return false;
    budgetSpend(budget, COST_SUBSTITUTION, terms);
    addChanges(step);
    return true;
}

typedef struct Stop {
    double share; // of the step that can be taken
    size_t row;   // that reaches its limit there
    double way;   // which limit: -1 for the lower, +1 for the upper
} Stop;

static Stop firstStop(const Step *step) {
    Stop stop = {1, SIZE_MAX, 0};
    const double *changes = step->changes;
    for (size_t j = 0; j < step->equations.count; j++) {
        size_t i = step->newton->unknowns.items[j];
        const SolverRow *row = &step->set.rows[i];
        double reached = row->amount + stop.share * changes[i];
        if (reached < row->lower) stop = (Stop){(row->amount - row->lower) / -changes[i], i, -1};
        if (reached > row->upper) stop = (Stop){(row->upper - row->amount) / changes[i], i, 1};
        for (int way = -1; row->kind == ROW_GRIPS && way <= 1; way += 2) {
            double room = rowLimit(row) - way * row->amount;
            double closing = way * changes[i] - row->friction * changes[i - 1];
            if (stop.share * closing > room) stop = (Stop){room / closing, i, way};
        }
    }
    return stop;
}

static void advance(const Step *step, Stop stop) {
    bool atLimit = false;
    for (size_t i = 0; i < step->set.count; i++) {
        SolverRow *row = &step->set.rows[i];
        double amount = row->amount + stop.share * step->changes[i];
        if (atLimit) amount = copysign(rowLimit(row), row->amount);
        if (i == stop.row) amount = rowAllowed(row, stop.way * INFINITY);
        atLimit = i + 1 < step->set.count && row[1].kind == ROW_GRIPS && !rowIsFree(&row[1]) &&
                  row[1].amount != 0;
        rowSetAmount(row, step->set.motion, rowAllowed(row, amount));
    }
}

void newtonStep(Newton *newton, const RowSet *set, bool smooth, Budget *budget) {
    Step step = stepIn(newton, set, smooth);
    for (size_t tries = 0; tries <= set->count && findChanges(&step, budget); tries++) {
        Stop stop = firstStop(&step);
        advance(&step, stop);
        if (stop.row == SIZE_MAX || budgetIsSpent(budget)) return;
    }
}

void newtonFree(Newton *newton) {
    listFree(&newton->unknowns);
    listFree(&newton->exchanges);
    listFree(&newton->pushes);
    listFree(&newton->firstPushes);
    listFree(&newton->lastUnknowns);
    listFree(&newton->numbers);
}

size_t newtonBytes(const Newton *newton) {
    return listBytes(&newton->unknowns) + listBytes(&newton->exchanges) +
           listBytes(&newton->pushes) + listBytes(&newton->firstPushes) +
           listBytes(&newton->lastUnknowns) + listBytes(&newton->numbers);
}
