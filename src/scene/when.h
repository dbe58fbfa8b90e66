// The WHEN of `at WHEN ACTION`.
#ifndef PLUMMET_SCENE_WHEN_H
#define PLUMMET_SCENE_WHEN_H

#include "core/step.h"
#include "scene/reader.h"

typedef enum WhenKind { WHEN_FRAME, WHEN_TIME, WHEN_EVENT } WhenKind;

typedef struct When {
    WhenKind kind;
    Slice text;
    int64_t frame;
    double seconds;
    Slice body;
    EventKind event;
    uint32_t nth;
} When;

// Takes it off the front of `rest`. It does not look the body up.
bool readWhen(const Reader *reader, Slice *rest, When *when);
// Reads a text that holds nothing else.
bool readWholeWhen(const Reader *reader, const char *text, When *when);

// The nearest frame to a time, which need not be whole.
double tempoFrame(const Tempo *tempo, double seconds);
// Gives a WHEN_TIME its frame, or refuses one that falls between two.
bool placeWhen(const Reader *reader, const Scene *scene, When *when);

// Tells events apart, by body, kind and number.
uint64_t eventKey(const char *body, EventKind kind, uint32_t nth);

#endif
