// A bound that the engine could not hold. The run goes on, and whoever shows it says so.
#ifndef PLUMMET_CORE_WARNING_H
#define PLUMMET_CORE_WARNING_H

#include "core/model/things.h"

// As shares: of the smaller thing's half-width, and of a joint's length.
#define MOST_OVERLAP 0.1
#define MOST_STRETCH 0.01

// The later ones matter more.
typedef enum WarningKind {
    WARNING_NONE,
    WARNING_OVERLAP,    // of `body` and `other`
    WARNING_SQUEEZE,    // of the water `body`, by a share of its volume
    WARNING_TORRENT,    // the water `body` is too fast to follow
    WARNING_STRETCH,    // of the link `body`
    WARNING_GAIN,       // of energy, by links such as `body`
    WARNING_JAM,        // of the motor of the link `body`, which nothing should be able to stop
    WARNING_CLOSE_PASS, // of `body`, whose orbit lost its digits
} WarningKind;

typedef struct Warning {
    WarningKind kind;
    Id body, other;
    double share;
} Warning;

enum { WARNING_TEXT_SIZE = 320 };

// In words, since its things may be gone by the time that it is read.
typedef struct Warnings {
    char first[WARNING_TEXT_SIZE], latest[WARNING_TEXT_SIZE]; // empty while there has been none
    int64_t latestFrame;
    // Things that were put inside each other get some ticks to part.
    uint8_t graceTicks;
    bool overlapped; // in the last tick
    // The energy that a crowd's links have made and not lost again, and the most that it has had
    // in motion and in springs meanwhile.
    double gained, liveliest;
} Warnings;

#endif
