// Finding which rows act by pivoting, where friction sends sweeps and Newton steps round in a
// circle. It is slower than they mostly are, and starts from no guess.
#ifndef PLUMMET_CORE_PIVOTING_H
#define PLUMMET_CORE_PIVOTING_H

#include "base/lemke.h"
#include "core/solve/exact/rows.h"
#include "core/solve/handover.h"

// One way in which a row can act, by an amount that cannot be negative.
typedef struct PivotUnknown {
    uint32_t row;
    double scale; // its row's amount for one unit. 0 for the speed at which that row slips
} PivotUnknown;

typedef struct Pivoting {
    Lemke lemke;
    LIST(PivotUnknown) unknowns;
    LIST(double) answer;
    bool outOfMemory;
} Pivoting;

// Gives amounts, to about eight digits, to rows that have none. False where it finds none, or some
// row has two limits of its own.
bool pivotingSolve(Pivoting *pivoting, const RowSet *set, Budget *budget);

void pivotingFree(Pivoting *pivoting);
size_t pivotingBytes(const Pivoting *pivoting);

#endif
