#include "base/sparse.h"

#include <string.h>

static uint32_t sizeOf(const Sparse *sparse) {
    return (uint32_t)sparse->work.count;
}

// Turns counts, each stored two places on, into starts that are stored one place on. Filling then
// moves each of those to its right place.
static void accumulate(uint32_t *starts, uint32_t size) {
    for (uint32_t i = 2; i < size + 2; i++)
        starts[i] += starts[i - 1];
}

// Sorts the fill by rows, as updates of one column each, and from there by columns.
static void layOut(Sparse *sparse) {
    uint32_t size = sizeOf(sparse);
    const Ordering *ordering = &sparse->ordering;
    const SparseEntry *fill = ordering->fill.items;
    uint32_t *starts = memset(sparse->starts.items, 0, (size + 2) * sizeof(uint32_t));
    uint32_t *firsts = memset(sparse->firstUpdates.items, 0, (size + 2) * sizeof(uint32_t));
    for (size_t i = 0; i < ordering->fill.count; i++) {
        firsts[ordering->ranks.items[fill[i].row] + 2]++;
        starts[fill[i].column + 2]++;
    }
    for (uint32_t i = 0; i < size; i++)
        starts[i + 2]++;
    accumulate(starts, size);
    accumulate(firsts, size);
    for (size_t i = 0; i < ordering->fill.count; i++)
        sparse->updates.items[firsts[ordering->ranks.items[fill[i].row] + 1]++] =
            (SparseUpdate){fill[i].column, 1, 0};
    for (uint32_t row = 0; row < size; row++) {
        sparse->rows.items[starts[row + 1]++] = row;
        for (uint32_t i = firsts[row]; i < firsts[row + 1]; i++) {
            SparseUpdate *update = &sparse->updates.items[i];
            update->below = starts[update->column + 1]++; // its place, until the column is whole
            sparse->rows.items[update->below] = row;
        }
    }
}

// Whether the next column has the rows that this one has below its diagonal.
static bool continues(const Sparse *sparse, uint32_t column) {
    const uint32_t *at = &sparse->starts.items[column];
    return at[1] - at[0] == at[2] - at[1] + 1 && sparse->rows.items[at[0] + 1] == column + 1;
}

static void mergeUpdates(Sparse *sparse) {
    SparseUpdate *updates = sparse->updates.items;
    uint32_t *firsts = sparse->firstUpdates.items;
    uint32_t kept = 0;
    for (uint32_t row = 0, i = 0; row < sizeOf(sparse); row++) {
        firsts[row] = kept;
        for (; i < firsts[row + 1]; i++) {
            SparseUpdate update = updates[i];
            update.below = sparse->starts.items[update.column + 1] - update.below;
            SparseUpdate *last = kept > firsts[row] ? &updates[kept - 1] : NULL;
            if (last && last->width < WIDEST_UPDATE &&
                last->column + last->width == update.column && continues(sparse, update.column - 1))
                last->width++;
            else
                updates[kept++] = update;
        }
    }
    firsts[sizeOf(sparse)] = kept;
}

static uint32_t placeOf(const Sparse *sparse, SparseEntry entry) {
    uint32_t a = sparse->ordering.ranks.items[entry.row];
    uint32_t b = sparse->ordering.ranks.items[entry.column];
    uint32_t row = a > b ? a : b;
    uint32_t low = sparse->starts.items[a > b ? b : a];
    uint32_t high = sparse->starts.items[(a > b ? b : a) + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sparse->rows.items[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool isAsAnalysed(const Sparse *sparse, uint32_t size, uint64_t limit) {
    size_t count = sparse->entries.count;
    return size > 0 && size == sizeOf(sparse) && limit == sparse->limit &&
           count == sparse->analysed.count &&
           (count == 0 || memcmp(sparse->entries.items, sparse->analysed.items,
                                 count * sizeof(SparseEntry)) == 0);
}

bool sparseAnalyse(Sparse *sparse, uint32_t size, uint64_t limit) {
    if (isAsAnalysed(sparse, size, limit)) return true;
    Ordering *ordering = &sparse->ordering;
    sparse->work.count = 0;
    sparse->limit = limit;
    if (!orderingFind(ordering, size, sparse->entries.items, sparse->entries.count, limit) ||
        !listCopy(&sparse->analysed, &sparse->entries))
        return false;
    if (ordering->tooCostly) {
        listFree(&ordering->fill);
        return listResize(&sparse->work, size);
    }
    size_t fill = ordering->fill.count;
    if (!listResize(&sparse->places, sparse->entries.count) ||
        !listResize(&sparse->values, fill + size) || !listResize(&sparse->rows, fill + size) ||
        !listResize(&sparse->updates, fill) || !listResize(&sparse->starts, size + (size_t)2) ||
        !listResize(&sparse->firstUpdates, size + (size_t)2) ||
        !listResize(&sparse->inversePivots, size) || !listResize(&sparse->work, size))
        return false;
    layOut(sparse);
    mergeUpdates(sparse);
    for (size_t i = 0; i < sparse->entries.count; i++)
        sparse->places.items[i] = placeOf(sparse, sparse->entries.items[i]);
    return true;
}

void sparseClear(Sparse *sparse) {
    if (sparse->values.count > 0)
        memset(sparse->values.items, 0, sparse->values.count * sizeof(double));
}

// work -= L[., k] D[k] L[j, k] for each of the update's columns k
static inline __attribute__((always_inline)) void takeIn(const Sparse *sparse, SparseUpdate update,
                                                         uint32_t width) {
    const uint32_t *starts = &sparse->starts.items[update.column];
    const uint32_t *rows = &sparse->rows.items[starts[1] - update.below];
    const double *columns[WIDEST_UPDATE];
    double shares[WIDEST_UPDATE];
#pragma GCC unroll 4
    for (uint32_t k = 0; k < width; k++) {
        columns[k] = &sparse->values.items[starts[k + 1] - update.below];
        shares[k] = columns[k][0] * sparse->values.items[starts[k]];
    }
    double *work = sparse->work.items;
    for (uint32_t i = 0; i < update.below; i++) {
        double sum = columns[0][i] * shares[0];
#pragma GCC unroll 4
        for (uint32_t k = 1; k < width; k++)
            sum += columns[k][i] * shares[k];
        work[rows[i]] -= sum;
    }
}

uint32_t sparseFactor(Sparse *sparse, double tolerance) {
    const uint32_t *starts = sparse->starts.items;
    const uint32_t *rows = sparse->rows.items;
    double *values = sparse->values.items;
    double *work = sparse->work.items;
    uint32_t dependent = 0;
    for (uint32_t j = 0; j < sizeOf(sparse); j++) {
        for (uint32_t i = starts[j]; i < starts[j + 1]; i++)
            work[rows[i]] = values[i];
        for (uint32_t i = sparse->firstUpdates.items[j]; i < sparse->firstUpdates.items[j + 1];
             i++) {
            SparseUpdate update = sparse->updates.items[i];
            switch (update.width) {
            case 1: takeIn(sparse, update, 1); break;
            case 2: takeIn(sparse, update, 2); break;
            case 3: takeIn(sparse, update, 3); break;
            default: takeIn(sparse, update, WIDEST_UPDATE);
            }
        }
        bool independent = work[j] > tolerance * values[starts[j]] && work[j] > 0;
        double inverse = sparse->inversePivots.items[j] = independent ? 1 / work[j] : 0;
        dependent += !independent;
        values[starts[j]] = work[j];
        for (uint32_t i = starts[j] + 1; i < starts[j + 1]; i++)
            values[i] = work[rows[i]] * inverse;
    }
    return dependent;
}

void sparseSolve(Sparse *sparse, double *vector) {
    const uint32_t *ranks = sparse->ordering.ranks.items;
    const uint32_t *starts = sparse->starts.items;
    const uint32_t *rows = sparse->rows.items;
    const double *values = sparse->values.items;
    double *work = sparse->work.items;
    uint32_t size = sizeOf(sparse);
    for (uint32_t i = 0; i < size; i++)
        work[ranks[i]] = vector[i];
    for (uint32_t j = 0; j < size; j++) {
        double known = work[j];
        for (uint32_t i = starts[j] + 1; i < starts[j + 1]; i++)
            work[rows[i]] -= values[i] * known;
    }
    for (uint32_t j = size; j-- > 0;) {
        double sum = work[j] * sparse->inversePivots.items[j];
        for (uint32_t i = starts[j + 1] - 1; i > starts[j]; i--)
            sum -= values[i] * work[rows[i]];
        work[j] = sum;
    }
    for (uint32_t i = 0; i < size; i++)
        vector[i] = work[ranks[i]];
}

#define FOR_EACH_LIST(DO, s)                                                                       \
    DO(&(s)->entries), DO(&(s)->places), DO(&(s)->values), DO(&(s)->ordering.ranks),               \
        DO(&(s)->ordering.fill), DO(&(s)->analysed), DO(&(s)->starts), DO(&(s)->rows),             \
        DO(&(s)->firstUpdates), DO(&(s)->updates), DO(&(s)->work), DO(&(s)->inversePivots)

void sparseFree(Sparse *sparse) {
    FOR_EACH_LIST(listFree, sparse);
}

size_t sparseBytes(const Sparse *sparse) {
    const size_t parts[] = {FOR_EACH_LIST(listBytes, sparse)};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        bytes += parts[i];
    return bytes;
}
