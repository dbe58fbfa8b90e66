// The same L D L' as a Sparse's, number for number: no block is inverted, which would lose digits.
#include "base/blocks.h"

#include <string.h>

#if defined(__x86_64__) && !defined(PLUMMET_PORTABLE)
#define HAS_WIDE_FACTOR
#endif

// Each is compiled for both widths, with its loops written out.
#define FOR_WIDTH static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 4")

bool blocksAnalyse(Blocks *blocks, uint32_t size, uint32_t width, uint64_t limit) {
    blocks->width = width;
    if (!sparseAnalyse(&blocks->pattern, size, limit / width / width / width)) return false;
    return blocks->pattern.ordering.tooCostly ||
           (listResize(&blocks->values, blocks->pattern.values.count * width * width) &&
            listResize(&blocks->work, size) && listResize(&blocks->inversePivots, size) &&
            listResize(&blocks->column, (size_t)size * (width == 2 ? 4 : 12)));
}

void blocksClear(Blocks *blocks) {
    if (blocks->values.count > 0)
        memset(blocks->values.items, 0, blocks->values.count * sizeof(double));
}

// Four numbers that are worked on at once: a block of width 2, or a row of a wider one and a spare.
// Each gets the same plain arithmetic on any processor.
typedef double Four __attribute__((vector_size(4 * sizeof(double)), aligned(8)));

#ifdef __clang__
#define PICK(four, a, b, c, d) __builtin_shufflevector(four, four, a, b, c, d)
#else
typedef int64_t Picks __attribute__((vector_size(sizeof(Four))));
#define PICK(four, a, b, c, d) __builtin_shuffle(four, (Picks){a, b, c, d})
#endif

static inline size_t foursOfBlock(size_t w) {
    return w == 2 ? 1 : w;
}

// The numbers of a block's column m that the Four with this number is to take in.
FOR_WIDTH void spreadColumn(Four *spread, const double *block, size_t four, size_t m, size_t w) {
    if (w == 2) {
        Four all = *(const Four *)block;
        *spread = m == 0 ? PICK(all, 0, 0, 2, 2) : PICK(all, 1, 1, 3, 3);
    } else {
        double x = block[four * w + m];
        *spread = (Four){x, x, x, x};
    }
}

// The same column as a row, for each row that a Four holds.
FOR_WIDTH void layColumn(Four *laid, const double *block, size_t m, size_t w) {
    Four all = *(const Four *)block;
    Four made = m == 0 ? PICK(all, 0, 2, 0, 2) : PICK(all, 1, 3, 1, 3);
    if (w != 2) made = (Four){block[m], block[w + m], block[2 * w + m], 0};
    *laid = made;
}

// A[., j] -= L[., k] D[k] L[j, k]' for each of the update's `count` columns k in turn
FOR_WIDTH void takeIn(const Blocks *blocks, SparseUpdate update, size_t count, size_t w) {
    const uint32_t *starts = &blocks->pattern.starts.items[update.column];
    const uint32_t *rows = &blocks->pattern.rows.items[starts[1] - update.below];
    const double *sources[WIDEST_UPDATE];
    Four shares[WIDEST_UPDATE][WIDEST_BLOCK];
    UNROLLED for (size_t k = 0; k < count; k++) {
        const double *top = &blocks->values.items[(starts[k + 1] - update.below) * w * w];
        const double *pivots = &blocks->values.items[starts[k] * w * w];
        sources[k] = top;
        UNROLLED for (size_t m = 0; m < w; m++) {
            layColumn(&shares[k][m], top, m, w);
            shares[k][m] *= pivots[m * w + m];
        }
    }
    Four *column = (Four *)blocks->column.items;
    for (size_t i = 0; i < update.below; i++) {
        Four *target = &column[rows[i] * foursOfBlock(w)];
        UNROLLED for (size_t four = 0; four < foursOfBlock(w); four++) {
            Four left = target[four];
            UNROLLED for (size_t k = 0; k < count; k++) {
                Four spread;
                spreadColumn(&spread, &sources[k][i * w * w], four, 0, w);
                Four sum = spread * shares[k][0];
                UNROLLED for (size_t m = 1; m < w; m++) {
                    spreadColumn(&spread, &sources[k][i * w * w], four, m, w);
                    sum += spread * shares[k][m];
                }
                left -= sum;
            }
            target[four] = left;
        }
    }
}

// Where a row of a block is while its column is being factored.
FOR_WIDTH double *openRow(const Blocks *blocks, size_t block, size_t r, size_t w) {
    return &blocks->column.items[block * foursOfBlock(w) * 4 + r * (w == 2 ? 2 : 4)];
}

FOR_WIDTH void openColumn(const Blocks *blocks, uint32_t j, size_t w) {
    const Sparse *pattern = &blocks->pattern;
    Four *column = (Four *)blocks->column.items;
    const uint32_t *rows = pattern->rows.items;
    const double *values = blocks->values.items;
    for (size_t i = pattern->starts.items[j], end = pattern->starts.items[j + 1]; i < end; i++) {
        UNROLLED for (size_t four = 0; four < foursOfBlock(w); four++) {
            const double *given = &values[(i * w + four) * w];
            column[rows[i] * foursOfBlock(w) + four] =
                w == 2 ? *(const Four *)given : (Four){given[0], given[1], given[2], 0};
        }
    }
    for (size_t i = pattern->firstUpdates.items[j]; i < pattern->firstUpdates.items[j + 1]; i++) {
        SparseUpdate update = pattern->updates.items[i];
        switch (update.width) {
        case 1: takeIn(blocks, update, 1, w); break;
        case 2: takeIn(blocks, update, 2, w); break;
        case 3: takeIn(blocks, update, 3, w); break;
        default: takeIn(blocks, update, WIDEST_UPDATE, w);
        }
    }
}

// Turns a row of the matrix into one of L, as far as column `end`. Returns its L D L'.
FOR_WIDTH double eliminate(double *row, const double *given, size_t end, const double *diagonal,
                           const BlockVector *inverses, size_t w) {
    double scaled[WIDEST_BLOCK];
    double square = 0;
    UNROLLED for (size_t c = 0; c < end; c++) {
        scaled[c] = given[c];
        UNROLLED for (size_t m = 0; m < c; m++) scaled[c] -= scaled[m] * diagonal[c * w + m];
        row[c] = scaled[c] * inverses->at[c];
        square += row[c] * scaled[c];
    }
    return square;
}

FOR_WIDTH void factor(Blocks *blocks, double tolerance, size_t w) {
    const uint32_t *starts = blocks->pattern.starts.items;
    const uint32_t *rows = blocks->pattern.rows.items;
    for (uint32_t j = 0; j < blocks->work.count; j++) {
        openColumn(blocks, j, w);
        double *diagonal = &blocks->values.items[starts[j] * w * w];
        BlockVector inverses = {0};
        UNROLLED for (size_t r = 0; r < w; r++) {
            const double *open = openRow(blocks, j, r, w);
            double pivot = open[r] - eliminate(&diagonal[r * w], open, r, diagonal, &inverses, w);
            inverses.at[r] = pivot > tolerance * diagonal[r * w + r] && pivot > 0 ? 1 / pivot : 0;
            diagonal[r * w + r] = pivot;
        }
        blocks->inversePivots.items[j] = inverses;
        for (size_t i = starts[j] + 1; i < starts[j + 1]; i++) {
            UNROLLED for (size_t r = 0; r < w; r++)
                eliminate(&blocks->values.items[(i * w + r) * w], openRow(blocks, rows[i], r, w), w,
                          diagonal, &inverses, w);
        }
    }
}

FOR_WIDTH void factorEither(Blocks *blocks, double tolerance) {
    if (blocks->width == 2)
        factor(blocks, tolerance, 2);
    else
        factor(blocks, tolerance, 3);
}

#ifdef HAS_WIDE_FACTOR
static __attribute__((target("avx2"))) void factorWide(Blocks *blocks, double tolerance) {
    factorEither(blocks, tolerance);
}
#endif

void blocksFactor(Blocks *blocks, double tolerance) {
#ifdef HAS_WIDE_FACTOR
    if (__builtin_cpu_supports("avx2")) {
        factorWide(blocks, tolerance);
        return;
    }
#endif
    factorEither(blocks, tolerance);
}

FOR_WIDTH void substituteDown(const Blocks *blocks, size_t w) {
    const uint32_t *starts = blocks->pattern.starts.items;
    const uint32_t *rows = blocks->pattern.rows.items;
    BlockVector *work = blocks->work.items;
    const double *block = blocks->values.items;
    for (size_t j = 0; j < blocks->work.count; j++) {
        double known[WIDEST_BLOCK];
        UNROLLED for (size_t r = 0; r < w; r++) {
            known[r] = work[j].at[r];
            UNROLLED for (size_t c = 0; c < r; c++) known[r] -= block[r * w + c] * known[c];
            work[j].at[r] = known[r] * blocks->inversePivots.items[j].at[r];
        }
        block += w * w;
        for (uint32_t i = starts[j] + 1; i < starts[j + 1]; i++, block += w * w) {
            UNROLLED for (size_t r = 0; r < w; r++) {
                double sum = block[r * w] * known[0];
                UNROLLED for (size_t c = 1; c < w; c++) sum += block[r * w + c] * known[c];
                work[rows[i]].at[r] -= sum;
            }
        }
    }
}

FOR_WIDTH void substituteUp(const Blocks *blocks, size_t w) {
    const uint32_t *starts = blocks->pattern.starts.items;
    const uint32_t *rows = blocks->pattern.rows.items;
    BlockVector *work = blocks->work.items;
    for (size_t j = blocks->work.count; j-- > 0;) {
        double sums[] = {work[j].at[0], work[j].at[1], work[j].at[w - 1]};
        const double *block = &blocks->values.items[(starts[j + 1] - 1) * w * w];
        for (uint32_t i = starts[j + 1] - 1; i > starts[j]; i--, block -= w * w) {
            const double *known = work[rows[i]].at;
            UNROLLED for (size_t c = 0; c < w; c++) {
                double sum = block[c] * known[0];
                UNROLLED for (size_t r = 1; r < w; r++) sum += block[r * w + c] * known[r];
                sums[c] -= sum;
            }
        }
        UNROLLED for (size_t left = 1; left <= w; left++) {
            size_t r = w - left;
            UNROLLED for (size_t c = 0; c < r; c++) sums[c] -= block[r * w + c] * sums[r];
            work[j].at[r] = sums[r];
        }
    }
}

FOR_WIDTH void solve(const Blocks *blocks, BlockVector *vector, size_t w) {
    const uint32_t *ranks = blocks->pattern.ordering.ranks.items;
    for (size_t i = 0; i < blocks->work.count; i++) {
        UNROLLED for (size_t r = 0; r < w; r++) blocks->work.items[ranks[i]].at[r] =
            vector[i].at[r];
    }
    substituteDown(blocks, w);
    substituteUp(blocks, w);
    for (size_t i = 0; i < blocks->work.count; i++) {
        UNROLLED for (size_t r = 0; r < w; r++) vector[i].at[r] =
            blocks->work.items[ranks[i]].at[r];
    }
}

void blocksSolve(Blocks *blocks, BlockVector *vector) {
    if (blocks->width == 2)
        solve(blocks, vector, 2);
    else
        solve(blocks, vector, 3);
}

void blocksFree(Blocks *blocks) {
    sparseFree(&blocks->pattern);
    listFree(&blocks->values);
    listFree(&blocks->work);
    listFree(&blocks->inversePivots);
    listFree(&blocks->column);
}

size_t blocksBytes(const Blocks *blocks) {
    return sparseBytes(&blocks->pattern) + listBytes(&blocks->values) + listBytes(&blocks->work) +
           listBytes(&blocks->inversePivots) + listBytes(&blocks->column);
}
