// A Sparse whose unknowns come in twos or threes, such as a body's velocities. Each entry is then a
// square block, which is several times as quick. A zeroed Blocks is empty.
#ifndef PLUMMET_BASE_BLOCKS_H
#define PLUMMET_BASE_BLOCKS_H

#include "base/sparse.h"

enum { WIDEST_BLOCK = 3 };

typedef struct BlockVector {
    double at[WIDEST_BLOCK];
} BlockVector;

typedef struct Blocks {
    Sparse pattern; // in which the caller declares the blocks
    uint32_t width;
    // The rest is its own.
    LIST(double) values;
    LIST(BlockVector) work, inversePivots;
    LIST(double) column; // that is being factored, with room for every row
} Blocks;

// As sparseAnalyse, with a width of 2 or 3.
bool blocksAnalyse(Blocks *blocks, uint32_t size, uint32_t width, uint64_t limit);
void blocksClear(Blocks *blocks);

// A block is stored row by row, and only the lower half of one on the diagonal counts.
static inline double *blocksAt(const Blocks *blocks, uint32_t place) {
    return &blocks->values.items[(size_t)place * blocks->width * blocks->width];
}

static inline double *blocksDiagonal(const Blocks *blocks, uint32_t index) {
    const Sparse *pattern = &blocks->pattern;
    return blocksAt(blocks, pattern->starts.items[pattern->ordering.ranks.items[index]]);
}

// Whether the rows of the block between the two are the first one's.
static inline bool blocksRowsAreOf(const Blocks *blocks, uint32_t first, uint32_t second) {
    return blocks->pattern.ordering.ranks.items[first] >
           blocks->pattern.ordering.ranks.items[second];
}

// As sparseFactor and sparseSolve. Numbers of the vector past the width are left alone.
void blocksFactor(Blocks *blocks, double tolerance);
void blocksSolve(Blocks *blocks, BlockVector *vector);

void blocksFree(Blocks *blocks);
size_t blocksBytes(const Blocks *blocks);

#endif
