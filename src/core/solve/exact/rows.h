// The rows of the exact solver, and what they do to the motion of their bodies.
#ifndef PLUMMET_CORE_ROWS_H
#define PLUMMET_CORE_ROWS_H

#include "base/pair.h"
#include "core/joints/row.h"

// A number for each of a body's freedoms: x, y and angle.
typedef struct Triple {
    double at[3];
} Triple;

typedef enum RowKind {
    ROW_BOUNDED, // meets its target, or gives way at `lower` or `upper`
    ROW_GRIPS,   // meets its target, or gives way at `friction` times the row before
    ROW_SLIDES,  // is `friction` times the row before; `friction` has a sign
} RowKind;

// The sum of along[end] . motion[slots[end]], against the target.
typedef struct SolverRow {
    int endCount;
    uint32_t slots[MAX_ROW_TERMS];
    Triple along[MAX_ROW_TERMS];
    double target;
    double lower, upper, friction;
    double amount; // in: a guess; out: the force or impulse
    RowKind kind;
    // The solver's own.
    Triple response[MAX_ROW_TERMS]; // the change of motion for one unit of amount
    double inverseMass;             // the change of this row's own measure for one unit
    double kept;                    // an earlier amount, to go back to
} SolverRow;

// The rows, with their responses known, and what they act on.
typedef struct RowSet {
    SolverRow *rows;
    size_t count;
    Triple *motion;
    const Triple *inverse;
    size_t slots;
} RowSet;

static inline double tripleDot(const Triple *a, const Triple *b) {
    return a->at[0] * b->at[0] + a->at[1] * b->at[1] + a->at[2] * b->at[2];
}

static inline __attribute__((always_inline)) double rowMeasureOf(const SolverRow *row,
                                                                 const Triple *motion) {
    double sum = tripleDot(&row->along[0], &motion[row->slots[0]]);
    if (__builtin_expect(row->endCount == 2, true))
        return sum + tripleDot(&row->along[1], &motion[row->slots[1]]);
    for (int end = 1; end < row->endCount; end++)
        sum += tripleDot(&row->along[end], &motion[row->slots[end]]);
    return sum;
}

// Of a friction row.
static inline double rowLimit(const SolverRow *friction) {
    return friction->friction * greater(friction[-1].amount, 0);
}

// The nearest amount that is within its limits.
static inline __attribute__((always_inline)) double rowAllowed(const SolverRow *row,
                                                               double amount) {
    if (row->kind == ROW_BOUNDED) return clamped(amount, row->lower, row->upper);
    return row->kind == ROW_GRIPS ? clamped(amount, -rowLimit(row), rowLimit(row)) : rowLimit(row);
}

// Whether it is short of its limits.
static inline __attribute__((always_inline)) bool rowIsFree(const SolverRow *row) {
    if (row->inverseMass == 0 || row->kind == ROW_SLIDES) return false;
    if (row->kind == ROW_GRIPS) return fabs(row->amount) < rowLimit(row);
    return row->amount > row->lower && row->amount < row->upper;
}

static inline void tripleAddScaled(Triple *sum, const Triple *term, double scale) {
    PAIR_AT(sum->at) += PAIR_OF(term->at) * scale;
    sum->at[2] += term->at[2] * scale;
}

// The motion feels even a change that is lost in the amount's rounding.
static inline __attribute__((always_inline)) void rowAddAmount(SolverRow *row, Triple *motion,
                                                               double change) {
    if (__builtin_expect(row->endCount == 2, true)) {
        Triple *first = &motion[row->slots[0]], *second = &motion[row->slots[1]];
        tripleAddScaled(first, &row->response[0], change);
        tripleAddScaled(second, &row->response[1], change);
    } else {
        for (int end = 0; end < row->endCount; end++)
            tripleAddScaled(&motion[row->slots[end]], &row->response[end], change);
    }
    row->amount += change;
}

static inline __attribute__((always_inline)) void rowSetAmount(SolverRow *row, Triple *motion,
                                                               double amount) {
    rowAddAmount(row, motion, amount - row->amount);
    row->amount = amount;
}

#endif
