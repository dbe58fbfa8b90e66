#include "measuring.h"

#include <string.h>

const char *const CLASSICS[CLASSIC_COUNT] = {"gravity", "acceleration", "projectile", "bounce",
                                             "newton"};

void timingsAdd(Timings *timings, double value) {
    if (timings->count < COUNT_OF(timings->items)) timings->items[timings->count++] = value;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double timingsAt(Timings *timings, double rank) {
    qsort(timings->items, timings->count, sizeof(double), ascending);
    return timings->items[(size_t)(rank * (double)(timings->count - 1))];
}

void keepInMotion(Console *console, const char *demo, int turn) {
    if (strcmp(demo, "acceleration") == 0) {
        consoleType(console, RIGHT);
    } else if (strcmp(demo, "bounce") == 0) {
        if (turn % 250 == 249) consoleType(console, "r");
    } else if (turn % 20 == 0) {
        if (strcmp(demo, "newton") == 0)
            consoleType(console, "r\t\r");
        else
            consoleClick(console, 30, 3);
    }
}
