// A Newton step of the exact solver: the rows that are within their limits are all met at once.
#ifndef PLUMMET_CORE_NEWTON_H
#define PLUMMET_CORE_NEWTON_H

#include "base/pair.h"
#include "core/solve/exact/rows.h"
#include "core/solve/handover.h"

// An unknown's end at a body that moves.
typedef struct Push {
    Pair response[3]; // to one unit of its row, and of the friction that follows that
    uint32_t unknown;
    uint32_t next; // at the same body
} Push;

typedef struct Newton {
    LIST(uint32_t) unknowns; // their rows
    LIST(uint32_t) exchanges;
    LIST(Push) pushes;
    LIST(uint32_t) firstPushes, lastUnknowns; // for each slot
    LIST(double) numbers;
} Newton;

// False when memory runs out.
bool newtonReserve(Newton *newton, size_t rows, size_t slots);
// Goes towards the free rows' solution. A row that reaches a limit stays there, and the rest go on.
// `smooth` asks for an answer that changes smoothly with the rows, even where some repeat others.
void newtonStep(Newton *newton, const RowSet *set, bool smooth, Budget *budget);

void newtonFree(Newton *newton);
size_t newtonBytes(const Newton *newton);

#endif
