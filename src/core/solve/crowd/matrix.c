#include "core/solve/crowd/matrix.h"

double rowsSolveCost(const RowSystem *system) {
    if (!system->direct) return (double)system->entries.count / 4;
    return (double)(system->matrix.values.count + 24 * system->nodes.count) / 44;
}

double rowsFactorCost(const RowSystem *system) {
    if (!system->direct) return 0;
    double width = system->matrix.width;
    return (double)system->matrix.pattern.ordering.cost * width * width * width / 90 +
           2 * rowsSolveCost(system) + (double)system->entries.count * width / 12;
}

bool rowsHaveLoops(const RowSystem *system) {
    return system->matrix.pattern.ordering.cost > 3 * system->nodes.count;
}

bool rowsAnalyse(RowSystem *system, uint64_t mostCost) {
    Sparse *pattern = &system->matrix.pattern;
    pattern->entries.count = 0;
    FOR_EACH_ROW(row, system) {
        row->firstPlace = (uint32_t)pattern->entries.count;
        FOR_EACH_ENTRY(entry, system, row) {
            for (const RowEntry *other = entry + 1; other < last; other++)
                if (!sparseDeclare(pattern, entry->node, other->node)) return false;
        }
    }
    uint32_t width = 2;
    for (size_t i = 0; i < system->nodes.count; i++)
        if (system->nodes.items[i].perGyration > 0) width = 3;
    if (!listResize(&system->vector, system->nodes.count) ||
        !blocksAnalyse(&system->matrix, (uint32_t)system->nodes.count, width, mostCost))
        return false;
    system->direct = !pattern->ordering.tooCostly;
    return true;
}

// block += weight left right'
static inline __attribute__((always_inline)) void addProduct(double *block, double weight,
                                                             const double *left,
                                                             const double *right, size_t width,
                                                             bool lowerHalf) {
    const double column[] = {weight * left[0], weight * left[1], weight * left[TURN]};
    const double row[] = {right[0], right[1], right[TURN]};
#pragma GCC unroll 3
    for (size_t r = 0; r < width; r++)
#pragma GCC unroll 3
        for (size_t c = 0; c < width; c++)
            if (c <= r || !lowerHalf) block[r * width + c] += column[r] * row[c];
}

static inline __attribute__((always_inline)) void addRow(RowSystem *system, const CrowdRow *row,
                                                         double weight, bool across, size_t width) {
    const Blocks *matrix = &system->matrix;
    uint32_t declared = row->firstPlace;
    FOR_EACH_ENTRY(entry, system, row) {
        BlockVector own = entryJacobian(entry, across);
        addProduct(blocksDiagonal(matrix, entry->node), weight, own.at, own.at, width, true);
        for (const RowEntry *next = entry + 1; next < last; next++) {
            BlockVector other = entryJacobian(next, across);
            double *block = blocksAt(matrix, matrix->pattern.places.items[declared++]);
            if (blocksRowsAreOf(matrix, entry->node, next->node))
                addProduct(block, weight, own.at, other.at, width, false);
            else
                addProduct(block, weight, other.at, own.at, width, false);
        }
    }
}

static inline __attribute__((always_inline)) void assemble(RowSystem *system, size_t width) {
    blocksClear(&system->matrix);
    for (uint32_t i = 0; i < system->nodes.count; i++) {
        const RowNode *node = &system->nodes.items[i];
        double *block = blocksDiagonal(&system->matrix, i);
        block[0] = block[width + 1] = node->mass;
        if (width > TURN) block[width * width - 1] = node->mass + node->stiffening;
    }
    FOR_EACH_ROW(row, system) {
        if (rowIsEased(row))
            addRow(system, row, row->weight * row->share, false, width);
        else if (row->bound == ROW_WITHIN && row->weight != 0)
            addRow(system, row, row->weight, false, width);
        if (row->acrossWeight != 0) addRow(system, row, row->acrossWeight, true, width);
    }
}

void rowsFactor(RowSystem *system) {
    system->idle = true;
    for (size_t i = 0; system->idle && i < system->rows.count; i++)
        system->idle = system->rows.items[i].weight == 0 && system->rows.items[i].acrossWeight == 0;
    if (!system->direct || system->idle) return;
    if (system->matrix.width == 2)
        assemble(system, 2);
    else
        assemble(system, 3);
    blocksFactor(&system->matrix, 1e-15);
    system->work += (uint64_t)rowsFactorCost(system);
}
