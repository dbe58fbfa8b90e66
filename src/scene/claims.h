// Reading the lines that check a run: expect, snapshot and verify.
#ifndef PLUMMET_SCENE_CLAIMS_H
#define PLUMMET_SCENE_CLAIMS_H

#include "scene/reader.h"

// One Q=VALUE, Q<VALUE or Q>VALUE of an `expect` line.
typedef struct Claim {
    Slice name; // Q as written
    Quantity quantity;
    Relation relation;
    double wanted, tolerance;
} Claim;

typedef struct Claims {
    Slice rest;
    Slice within; // empty for the default
    size_t left;
} Claims;

bool claimsOpen(const Reader *reader, Slice operands, Claims *claims);
// Call it while some are left.
bool claimsNext(const Reader *reader, Claims *claims, Claim *claim);

bool readSnapshot(const Reader *reader, Slice operands, bool *screen);

// The state that a recording was in, and the engine that made it.
typedef struct Stamp {
    uint64_t hash;
    double engine;
} Stamp;

bool readStamp(const Reader *reader, Slice operands, Stamp *stamp);

#endif
