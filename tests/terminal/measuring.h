// What the terminal benchmarks share.
#ifndef PLUMMET_TESTS_MEASURING_H
#define PLUMMET_TESTS_MEASURING_H

#include "console.h"

typedef struct Timings {
    double items[256];
    size_t count;
} Timings;

void timingsAdd(Timings *timings, double value);
// 0 is the least, 0.5 the median and 1 the greatest.
double timingsAt(Timings *timings, double rank);

enum { CLASSIC_COUNT = 5 };
extern const char *const CLASSICS[CLASSIC_COUNT];

#define TURN_SECONDS 0.04 // xterm's auto-repeat

// Plays a classic demo so that it never comes to rest. Call it every TURN_SECONDS.
void keepInMotion(Console *console, const char *demo, int turn);

#endif
