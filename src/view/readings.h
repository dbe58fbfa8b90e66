// The numbers that the readout panel lists, apart from how it lays them out.
#ifndef PLUMMET_VIEW_READINGS_H
#define PLUMMET_VIEW_READINGS_H

#include "timeline/timeline.h"

// Readings of more detail are the first to go where room is short.
typedef enum Detail { DETAIL_VITAL, DETAIL_COMPARISON, DETAIL_SI, DETAIL_EXTRA } Detail;

typedef struct Reading {
    char title[2 * NAME_SIZE]; // starts a group, such as a body's; empty within one
    Color color;               // of the title
    const char *label;
    Number value; // empty for a title alone
    const char *unit;
    Detail detail;
    bool watched;
} Reading;

enum { MAX_READINGS = 96 };

typedef struct Readings {
    Reading items[MAX_READINGS];
    int count;
} Readings;

bool readingsTake(Readings *readings, Timeline *timeline, const Look *look, Error *error);

#endif
