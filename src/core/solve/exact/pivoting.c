// Friction that grips is two opposite forces and a speed of slip, as in Stewart and Trinkle (1996).
// Every unknown is scaled so that its effect on its own row is 1.
#include "core/solve/exact/pivoting.h"

enum { MOST_UNKNOWNS = 160 };

// Rows that say the same thing twice then have one answer.
static const double HAIR = 1e-9;

static bool isEquation(const SolverRow *row) {
    return row->kind == ROW_BOUNDED && isinf(row->lower) && isinf(row->upper);
}

static bool addUnknown(Pivoting *pivoting, const RowSet *set, uint32_t row, double way) {
    if (!isfinite(set->rows[row].inverseMass)) return false;
    pivoting->outOfMemory |=
        !listPush(&pivoting->unknowns, (PivotUnknown){row, way / sqrt(set->rows[row].inverseMass)});
    return !pivoting->outOfMemory;
}

static bool addInequalities(Pivoting *pivoting, const RowSet *set, uint32_t i) {
    const SolverRow *row = &set->rows[i];
    if (row->inverseMass == 0 || row->kind == ROW_SLIDES || isEquation(row)) return true;
    if (row->kind == ROW_GRIPS)
        return row[-1].lower == 0 && addUnknown(pivoting, set, i, 1) &&
               addUnknown(pivoting, set, i, -1) && addUnknown(pivoting, set, i, 0);
    if (row->lower == 0 && isinf(row->upper)) return addUnknown(pivoting, set, i, 1);
    return row->upper == 0 && isinf(row->lower) && addUnknown(pivoting, set, i, -1);
}

// Returns how many are equations, which come first; SIZE_MAX where a row is of no use here.
static size_t listUnknowns(Pivoting *pivoting, const RowSet *set) {
    pivoting->unknowns.count = 0;
    for (uint32_t i = 0; i < set->count; i++)
        if (set->rows[i].inverseMass > 0 && isEquation(&set->rows[i]) &&
            !addUnknown(pivoting, set, i, 1))
            return SIZE_MAX;
    size_t equations = pivoting->unknowns.count;
    for (uint32_t i = 0; i < set->count; i++)
        if (!addInequalities(pivoting, set, i)) return SIZE_MAX;
    return pivoting->unknowns.count <= MOST_UNKNOWNS ? equations : SIZE_MAX;
}

// How much one unit of `cause` changes the measure of `row`.
static double coupling(const SolverRow *row, const SolverRow *cause) {
    double sum = 0;
    for (int i = 0; i < row->endCount; i++)
        for (int j = 0; j < cause->endCount; j++)
            if (row->slots[i] == cause->slots[j])
                sum += tripleDot(&row->along[i], &cause->response[j]);
    return sum;
}

static bool dragsFriction(const RowSet *set, size_t row) {
    return row + 1 < set->count && set->rows[row + 1].kind == ROW_SLIDES;
}

// The row's measure less its target, in the unknown's direction.
static void writeMiss(const Pivoting *pivoting, const RowSet *set, size_t i) {
    const PivotUnknown *unknowns = pivoting->unknowns.items;
    const SolverRow *row = &set->rows[unknowns[i].row];
    double *terms = lemkeRow(&pivoting->lemke, i);
    size_t count = pivoting->unknowns.count;
    for (size_t j = 0; j < count; j++) {
        const SolverRow *cause = &set->rows[unknowns[j].row];
        if (unknowns[j].scale == 0) {
            terms[j] = cause == row;
            continue;
        }
        double effect = coupling(row, cause);
        if (dragsFriction(set, unknowns[j].row))
            effect += cause[1].friction * coupling(row, cause + 1);
        terms[j] = unknowns[i].scale * effect * unknowns[j].scale;
    }
    terms[i] += HAIR;
    terms[count] = unknowns[i].scale * (rowMeasureOf(row, set->motion) - row->target);
}

// What is left of the friction's limit. Its normal and its two ways are the three unknowns before.
static void writeSpare(const Pivoting *pivoting, const RowSet *set, size_t i) {
    const PivotUnknown *unknowns = pivoting->unknowns.items;
    double *terms = lemkeRow(&pivoting->lemke, i);
    if (i >= 3 && unknowns[i - 3].row + 1 == unknowns[i].row)
        terms[i - 3] =
            set->rows[unknowns[i].row].friction * unknowns[i - 3].scale / unknowns[i - 2].scale;
    terms[i - 2] = terms[i - 1] = -1;
}

static void applyAnswer(const Pivoting *pivoting, const RowSet *set) {
    for (size_t j = 0; j < pivoting->unknowns.count; j++) {
        const PivotUnknown *unknown = &pivoting->unknowns.items[j];
        rowAddAmount(&set->rows[unknown->row], set->motion,
                     unknown->scale * pivoting->answer.items[j]);
        // Friction that slips is at its limit to the last digit, so that it counts as such.
        SolverRow *row = &set->rows[unknown->row];
        if (unknown->scale == 0 && pivoting->answer.items[j] > 0)
            rowSetAmount(row, set->motion, copysign(rowLimit(row), row->amount));
    }
    for (SolverRow *row = set->rows; row < set->rows + set->count; row++)
        rowSetAmount(row, set->motion, rowAllowed(row, row->amount));
}

bool pivotingSolve(Pivoting *pivoting, const RowSet *set, Budget *budget) {
    size_t equations = listUnknowns(pivoting, set);
    size_t count = pivoting->unknowns.count;
    if (equations == SIZE_MAX || equations == count) return false;
    pivoting->outOfMemory |=
        !lemkeBegin(&pivoting->lemke, count) || !listResize(&pivoting->answer, count);
    if (pivoting->outOfMemory) return false;
    for (size_t i = 0; i < count; i++)
        (pivoting->unknowns.items[i].scale == 0 ? writeSpare : writeMiss)(pivoting, set, i);
    bool solved = lemkeSolve(&pivoting->lemke, equations, pivoting->answer.items);
    budgetSpend(budget, COST_COUPLING, count * count);
    budgetSpend(budget, COST_ELIMINATION, pivoting->lemke.products / 2);
    if (solved) applyAnswer(pivoting, set);
    return solved;
}

void pivotingFree(Pivoting *pivoting) {
    lemkeFree(&pivoting->lemke);
    listFree(&pivoting->unknowns);
    listFree(&pivoting->answer);
}

size_t pivotingBytes(const Pivoting *pivoting) {
    return lemkeBytes(&pivoting->lemke) + listBytes(&pivoting->unknowns) +
           listBytes(&pivoting->answer);
}
