// The table gives each row's unknown in terms of the columns', which are zero. The column after q
// starts as that of an artificial unknown, which is added to every w until it can be zero again.
#include "base/lemke.h"

#include <math.h>
#include <string.h>

#include "base/pair.h"

enum { PIVOTS_PER_UNKNOWN = 8 };

// Of a term beside its column's largest, and of the artificial unknown beside its first value.
static const double ROUNDING = 1e-12;

// Labels: 2 i for z[i], and 2 i + 1 for w[i].
#define ARTIFICIAL UINT32_MAX

static size_t widthOf(const Lemke *lemke) {
    return (lemke->count + 3) / 2 * 2;
}

static uint32_t *columnLabels(const Lemke *lemke) {
    return lemke->labels.items + lemke->count;
}

bool lemkeBegin(Lemke *lemke, size_t count) {
    lemke->count = count;
    lemke->products = 0;
    if (!listResize(&lemke->table, count * widthOf(lemke)) ||
        !listResize(&lemke->labels, 2 * count + 2))
        return false;
    memset(lemke->table.items, 0, lemke->table.count * sizeof(double));
    for (uint32_t i = 0; i < count; i++) {
        lemke->labels.items[i] = 2 * i + 1;
        columnLabels(lemke)[i] = 2 * i;
    }
    columnLabels(lemke)[count] = columnLabels(lemke)[count + 1] = ARTIFICIAL;
    return true;
}

// Lets a row's unknown and a column's change places.
static void pivot(Lemke *lemke, size_t row, size_t column) {
    size_t width = widthOf(lemke);
    double *chosen = lemkeRow(lemke, row);
    double scale = -1 / chosen[column];
    chosen[column] = -1;
    for (size_t j = 0; j < width; j += 2)
        PAIR_AT(&chosen[j]) *= scale;
    for (size_t i = 0; i < lemke->count; i++) {
        double *other = lemkeRow(lemke, i);
        double factor = other[column];
        if (i == row || factor == 0) continue;
        other[column] = 0;
        for (size_t j = 0; j < width; j += 2)
            PAIR_AT(&other[j]) += factor * PAIR_OF(&chosen[j]);
        lemke->products += width;
    }
    uint32_t label = lemke->labels.items[row];
    lemke->labels.items[row] = columnLabels(lemke)[column];
    columnLabels(lemke)[column] = label;
}

// The row whose unknown first reaches zero as the column's grows; `count` where none does.
static size_t blockingRow(const Lemke *lemke, size_t first, size_t column) {
    double largest = 0;
    for (size_t i = first; i < lemke->count; i++)
        if (fabs(lemkeRow(lemke, i)[column]) > largest) largest = fabs(lemkeRow(lemke, i)[column]);
    size_t blocking = lemke->count;
    double least = INFINITY;
    for (size_t i = first; i < lemke->count; i++) {
        const double *row = lemkeRow(lemke, i);
        if (!(row[column] < -ROUNDING * largest)) continue;
        double growth = row[lemke->count] / -row[column];
        if (growth >= least) continue;
        least = growth;
        blocking = i;
    }
    return blocking;
}

static size_t columnOf(const Lemke *lemke, uint32_t label) {
    size_t column = 0;
    while (columnLabels(lemke)[column] != label)
        column++;
    return column;
}

static bool followPath(Lemke *lemke, size_t first) {
    size_t count = lemke->count;
    size_t row = count;
    double lowest = 0;
    for (size_t i = first; i < count; i++) {
        // Unequal shares break the ties of a symmetric problem.
        double share = lemkeRow(lemke, i)[count + 1] = 1 + (double)i / (double)count;
        if (lemkeRow(lemke, i)[count] / share >= lowest) continue;
        lowest = lemkeRow(lemke, i)[count] / share;
        row = i;
    }
    if (row == count) return true;
    size_t column = count + 1;
    size_t artificial = row;
    for (size_t pivots = 0; row < count && pivots < PIVOTS_PER_UNKNOWN * count; pivots++) {
        uint32_t leaving = lemke->labels.items[row];
        pivot(lemke, row, column);
        if (leaving == ARTIFICIAL || lemkeRow(lemke, artificial)[count] <= -ROUNDING * lowest)
            return true;
        column = columnOf(lemke, leaving ^ 1);
        row = blockingRow(lemke, first, column);
    }
    return false;
}

bool lemkeSolve(Lemke *lemke, size_t equations, double *z) {
    for (size_t i = 0; i < equations; i++) {
        if (lemkeRow(lemke, i)[i] == 0) return false;
        pivot(lemke, i, i);
    }
    if (!followPath(lemke, equations)) return false;
    memset(z, 0, lemke->count * sizeof *z);
    for (size_t i = 0; i < lemke->count; i++) {
        double value = lemkeRow(lemke, i)[lemke->count];
        if (!isfinite(value)) return false;
        if (lemke->labels.items[i] % 2 == 0) z[lemke->labels.items[i] / 2] = value;
    }
    return true;
}

void lemkeFree(Lemke *lemke) {
    listFree(&lemke->table);
    listFree(&lemke->labels);
}

size_t lemkeBytes(const Lemke *lemke) {
    return listBytes(&lemke->table) + listBytes(&lemke->labels);
}
