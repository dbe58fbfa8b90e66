// Linear equations whose terms lie near the diagonal, or are few enough to be taken as all there.
#ifndef PLUMMET_BASE_BANDED_H
#define PLUMMET_BASE_BANDED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Banded {
    double *terms;       // a row of bandedWidth for each equation
    double *sides;       // in: the right sides; out: the answer
    uint32_t *exchanges; // room for one for each equation
    size_t count;
    size_t band;       // no term is farther from the diagonal
    uint64_t products; // that solving took
} Banded;

static inline size_t bandedWidth(size_t count) {
    return count + count % 2;
}

// The columns of a row that must be filled in, as whole pairs. Exchanges of rows spread the terms
// as far again to the right.
typedef struct Columns {
    size_t first, end;
} Columns;

static inline Columns bandedColumns(const Banded *banded, size_t row) {
    size_t end = row + 2 * banded->band + 1;
    return (Columns){row > banded->band ? (row - banded->band) / 2 * 2 : 0,
                     bandedWidth(end < banded->count ? end : banded->count)};
}

// By Gaussian elimination, which leaves its factors in place of the terms. False where there is no
// finite answer.
bool bandedSolve(Banded *banded);
// After that, for other right sides.
bool bandedSolveAgain(const Banded *banded);

#endif
