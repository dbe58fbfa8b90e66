// The links that act on a crowd, and their rows as they were last read.
#ifndef PLUMMET_CORE_CROWD_LINKAGE_H
#define PLUMMET_CORE_CROWD_LINKAGE_H

#include "core/solve/crowd/rows.h"
#include "core/solve/crowd/web.h"

typedef struct CrowdLink {
    const Link *link;
    Index ends[MAX_LINK_BODIES]; // movers
    uint8_t endCount;
    uint32_t firstRow;
    uint16_t acting; // a bit for each of its rows that the crowd has
    bool plain;      // all of those have a form
    float brokenAt;  // infinite while it holds
    // The greatest of its mean loads over a short while, and when that ended.
    double peak;
    float peakTime;
} CrowdLink;

static inline bool crowdLinkIsBroken(const CrowdLink *held) {
    return held->brokenAt < INFINITY;
}

// What a JointRow says, in the crowd's units. There is one for each row of the system.
typedef struct RowReading {
    double error, size, bias;
    double ownRate, acrossRate; // from the velocities of the crowd's bodies
    double drivenRate;          // the rest of the rate: a motor's, or a fixed body's
    double lower, upper, stiffness, damping, curvature;
    double mass;                     // its share of its bodies' mass, as felt along it
    double perLength;                // 1 / (along . along), but for long arms
    double leverage;                 // how many times the usual weight it needs: see beams.h
    double startError;               // that it came with, which is mended without giving speed
    double force;                    // in the last substep
    double impulse;                  // in this tick
    double recentImpulse, peakForce; // see CrowdLink
    double pull, gap;                // of an eased rope: an impulse, and a speed
    bool elastic, driven;
    uint8_t form; // RowForm
    // Of a row with a form: its entries' arms as they faced when the tick began, and what their
    // bodies' poses do not account for.
    Vec arms[2], base;
    double rest;
} RowReading;

// Whether its error is one that it resists.
static inline bool readingIsHeld(const RowReading *reading) {
    return reading->error > 0 ? reading->lower == -INFINITY : reading->upper == INFINITY;
}

// How a node has moved since the tick began.
typedef struct NodePose {
    Vec origin; // in the scene's units
    Vec shift, turn;
    double angle, spin;
} NodePose;

// Nodes that are welded together. Only the one that is its own parent speaks for them all.
typedef struct Beam {
    Vec low, high; // the corners of a box round their centres
    uint32_t parent, welds;
} Beam;

typedef struct Linkage {
    Slots *slots;
    LIST(CrowdLink) links;
    LIST(RowReading) readings;
    LIST(NodePose) poses;
    LIST(Beam) beams;
    LIST(Index) nodes; // for each slot
    LIST(Link) welds;  // of what has stuck in this tick, which the world does not have yet
    RowSystem system;
    Web web;          // has the links that the system does not
    size_t otherRows; // than those of plain links
    size_t rigidRows;
    bool motorised, breakable;
    bool remasked; // a break or a weld has changed which bodies may meet: see fatesMask
    double totalMass;
    float recentSince; // the time from which the recent impulses count
    double falseWork;  // that the rigid rows have done in this tick
    double motorWork;  // likewise
    double stretch;    // the worst error of a rigid row, as a share of its size
    double pace;       // the quickest swing of any row, in radians a tick
    double whirl;      // the quickest turning of a rigid row, likewise
    bool whipping;     // a first shift has left its joints far out
    bool parting;      // the shifts are for overlaps, and its joints are nearly met
} Linkage;

// Whether some of its joints are only relaxed, and so give like springs.
static inline bool linkageIsRelaxed(const Linkage *linkage) {
    return !linkage->system.direct || linkage->web.links.count > 0;
}

// Takes the bodies' masses from the slots again.
void linkageWeigh(Linkage *linkage);

// The energy in the elastic rows as last read, in the scene's units.
double linkageEnergy(const Linkage *linkage);
// Adds the rows' forces to the world's memory.
bool linkageRemember(const Linkage *linkage);

void linkageFree(Linkage *linkage);
size_t linkageBytes(const Linkage *linkage);

#endif
