// A crowd's contacts, measured where the bodies stand and packed for the lanes.
#ifndef PLUMMET_CORE_BATCHES_H
#define PLUMMET_CORE_BATCHES_H

#include "core/lanes.h"
#include "core/nearby.h"

// A contact's angular frequency times the substep. One pass a substep is stable up to about 1.
#define CONTACT_PACE 0.7

// An overlap that no load accounts for is not a squeezed spring, and must not spring back. This is
// what the load, as the speed that it gives in a substep, would squeeze, and a little more.
static inline double allowedSqueeze(double load, double size, double h, double dt) {
    return (load / (CONTACT_PACE * CONTACT_PACE) + 0.2 * size / dt) * h;
}

// Which contact a lane holds.
typedef struct Label {
    Pair pair; // a is NO_INDEX in an empty lane
    uint8_t feature;
    uint8_t color; // contacts of one colour share no body
} Label;

// A contact's force, kept from one measuring to the next.
typedef struct Recall {
    Index b, next;
    uint32_t feature;
    float normal, tangent;
} Recall;

typedef struct Batches {
    LIST(Batch) all;
    LIST(Label) labels;        // LANES for each batch
    LIST(uint32_t) order;      // by colour; contacts with what never moves come last
    size_t firstStill;         // in `order`
    LIST(uint64_t) colorsUsed; // by each slot
    LIST(Recall) recalls;
    LIST(Index) firstRecall; // for each body, as `a`
    double deepest;          // overlap, as a share of the smaller size
} Batches;

// Starts from the forces that the world remembers.
bool batchesRecallWorld(Batches *batches, const Arena *arena);
// Starts from the forces that the batches now hold, in substeps of length h.
bool batchesRecallOwn(Batches *batches, const Arena *arena, double h);

// Measures the pairs and packs those that may touch, adding each recalled force to the slots'
// `push`.
bool batchesBuild(Batches *batches, const Arena *arena, const Nearby *nearby, Slot *slots,
                  double h);

void batchesFree(Batches *batches);
size_t batchesBytes(const Batches *batches);

#endif
