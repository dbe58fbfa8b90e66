// Solving a sparse symmetric system that has no negative eigenvalue, by L D L'. The pattern is
// analysed once, and the numbers may then be factored many times. A zeroed Sparse is empty.
#ifndef PLUMMET_BASE_SPARSE_H
#define PLUMMET_BASE_SPARSE_H

#include "base/ordering.h"

enum { WIDEST_UPDATE = 4 };

// Columns side by side with the same rows below, which a later column takes in together.
typedef struct SparseUpdate {
    uint32_t column, width;
    uint32_t below; // entries from that later column's row down
} SparseUpdate;

typedef struct Sparse {
    LIST(SparseEntry) entries; // declared by the caller; one may repeat, or be either way round
    LIST(uint32_t) places;     // for each of them, its place in `values`
    LIST(double) values;       // the matrix, and then its factors
    Ordering ordering;         // with the cost of a factoring, and whether that was too high
    // The rest is its own.
    LIST(SparseEntry) analysed;
    LIST(uint32_t) starts, rows; // of each column, the diagonal first
    LIST(uint32_t) firstUpdates;
    LIST(SparseUpdate) updates;
    LIST(double) work, inversePivots;
    uint64_t limit;
} Sparse;

static inline bool sparseDeclare(Sparse *sparse, uint32_t row, uint32_t column) {
    return listPush(&sparse->entries, (SparseEntry){row, column});
}

// Prepares for the declared entries and the diagonal, which costs little if they are as they were.
// Where a factoring would take more than `limit` products, it only sets `ordering.tooCostly`.
// False when memory runs out.
bool sparseAnalyse(Sparse *sparse, uint32_t size, uint64_t limit);

// Zeroes the values, for adding to. An entry off the diagonal stands for its mirror image too.
void sparseClear(Sparse *sparse);

static inline double *sparseDiagonal(const Sparse *sparse, uint32_t unknown) {
    return &sparse->values.items[sparse->starts.items[sparse->ordering.ranks.items[unknown]]];
}

// An unknown whose pivot has fallen to `tolerance` of its diagonal depends on others, and will be
// left at zero. Returns how many do.
uint32_t sparseFactor(Sparse *sparse, double tolerance);
// Turns the right-hand side into the answer.
void sparseSolve(Sparse *sparse, double *vector);

void sparseFree(Sparse *sparse);
size_t sparseBytes(const Sparse *sparse);

#endif
