// When a length that changes smoothly, but for a corner or two, falls through zero.
#ifndef PLUMMET_CORE_EXACT_CROSSING_H
#define PLUMMET_CORE_EXACT_CROSSING_H

typedef struct Crossing {
    double (*lengthAt)(const void *context, double time);
    const void *context;
    double times[2], lengths[2]; // the first is not negative, and the second is
    double skin;
} Crossing;

// A time at which the length is negative, by far less than the skin.
double crossingTime(Crossing crossing);

#endif
