// The plain hinges, rods and ropes of a net that is too dense to factor. They are relaxed eight at
// a time, in the sweeps over the contacts, and give like stiff springs.
#ifndef PLUMMET_CORE_CROWD_WEB_H
#define PLUMMET_CORE_CROWD_WEB_H

#include "base/aligned.h"
#include "base/sparse.h"
#include "core/solve/crowd/slots.h"

typedef struct WebLink {
    uint32_t link;    // its place in the world's list
    uint32_t ends[2]; // slots
    uint32_t lane;    // its colour, until it has one
} WebLink;

typedef struct Web {
    const Slots *slots;
    LIST(WebLink) links;
    ALIGNED_LIST(WebBatch) batches;
    LIST(uint32_t) colors; // that each slot's links have taken
    Sparse pattern;
    size_t widest; // see WebAim
} Web;

// Takes in what links it should, with the forces that the world remembers.
bool webBegin(Web *web, const Slots *slots);
// Ends a solve. Where forces acted for a `kick`, its impulses say what they now are.
void webKeepForces(const Web *web, float kick);

// Adds its forces to the world's memory.
bool webRemember(const Web *web);
// Gives the tick's readings the mean force along each row.
void webSense(const Web *web);
// NULL where it has no link.
const Link *webWidestLink(const Web *web);

void webFree(Web *web);
size_t webBytes(const Web *web);

#endif
