#include "core/solve/crowd/gains.h"

// Of the energy that moves and that the springs hold.
static const double MOST_GAIN = 0.1;

// Leapfrog keeps the energy of slower springs and joints, in radians a substep.
static const double QUICK_SWING = 0.5;
static const double QUICK_TURN = 0.25;

// In the crowd's sizes a tick. Slower than this, a gain is rounding.
static const double STILL = 0.01;

// In the crowd's units. To part overlaps may lift every body by some of its size, which is no
// fault.
static double energyFloor(const Slots *slots) {
    double sum = 0;
    for (size_t i = 0; i < slots->count; i++) {
        Quad pull = slots->accelerations.items[i];
        sum += (fabsf(pull[0]) + fabsf(pull[1]) + STILL * STILL) /
               (slotsMover(slots, i)->inverseMass * slots->scale.mass);
    }
    return sum;
}

// The square of its swing, in radians a tick.
static double quickness(const RowReading *reading) {
    if (reading->elastic) return reading->mass > 0 ? reading->stiffness / reading->mass : 0;
    return reading->size > 0 ? fabs(reading->bias) / reading->size : 0;
}

static Id quickestLink(const Linkage *linkage) {
    Id quickest = ID_NONE;
    double most = 0;
    const RowReading *reading = linkage->readings.items;
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdLink *held = &linkage->links.items[i];
        for (unsigned acting = held->acting; acting != 0; acting &= acting - 1, reading++) {
            if (held->link->id == ID_NONE || !(quickness(reading) > most)) continue;
            most = quickness(reading);
            quickest = held->link->id;
        }
    }
    return quickest;
}

void gainsWatch(const Linkage *linkage, double heat, double work) {
    const Slots *slots = linkage->slots;
    Tick *tick = slots->arena->tick;
    Warnings *warnings = &tick->world->warnings;
    double substeps = tick->world->substeps;
    bool quick = linkage->pace > QUICK_SWING * substeps || linkage->whirl > QUICK_TURN * substeps;
    // A motor's work is known only roughly, and that error would add up without end.
    warnings->gained = quick ? greater(warnings->gained - heat - MOST_GAIN * fabs(work), 0) : 0;
    if (warnings->gained == 0) {
        warnings->liveliest = 0;
        return;
    }
    double unit = slots->scale.force * slots->scale.length;
    double lively =
        (slotsKineticEnergy(slots) + energyFloor(slots)) * unit + linkageEnergy(linkage);
    warnings->liveliest = greater(warnings->liveliest, lively);
    double share = warnings->gained / warnings->liveliest;
    Id link = share > MOST_GAIN ? quickestLink(linkage) : ID_NONE;
    if (link != ID_NONE) tickWarn(tick, (Warning){WARNING_GAIN, link, ID_NONE, share});
}
