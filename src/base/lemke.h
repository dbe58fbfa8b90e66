// Linear complementarity, by Lemke's pivoting: z >= 0 with w = M z + q >= 0 and z . w = 0.
#ifndef PLUMMET_BASE_LEMKE_H
#define PLUMMET_BASE_LEMKE_H

#include <stdint.h>

#include "base/list.h"

// Zeroed, it is empty.
typedef struct Lemke {
    LIST(double) table;
    LIST(uint32_t) labels; // which unknown each row and each column stands for
    size_t count;
    uint64_t products; // that solving took
} Lemke;

// Starts with M and q at zero. False when memory runs out.
bool lemkeBegin(Lemke *lemke, size_t count);

// A row of M, which q follows. Terms should be of order 1.
static inline double *lemkeRow(const Lemke *lemke, size_t row) {
    return &lemke->table.items[row * ((lemke->count + 3) / 2 * 2)];
}

// The first `equations` unknowns are instead free, with w = 0. False where it finds no answer.
bool lemkeSolve(Lemke *lemke, size_t equations, double *z);

void lemkeFree(Lemke *lemke);
size_t lemkeBytes(const Lemke *lemke);

#endif
