// Numbers as people write them: 9.8, 9,8, 6.674e-11, 500 g, 5..15cm.
#ifndef PLUMMET_SCENE_AMOUNT_H
#define PLUMMET_SCENE_AMOUNT_H

#include "scene/conversion.h"
#include "scene/reader.h"

typedef struct Amount {
    double low, high; // in the scene's units; the same unless it is a range
    bool ranged, united;
    Unit unit; // where it is united
} Amount;

// `key` names the value in messages. With no stage, a tick counts as a second.
bool readAmount(const Reader *reader, const char *key, Slice text, Dimension dimension,
                Amount *amount);
// The same where a range makes no sense.
bool readNumber(const Reader *reader, const char *key, Slice text, Dimension dimension,
                double *value);

#endif
