#include "core/solve/exact/contacts.h"

#include "core/solve/exact/crossing.h"
#include "core/solve/exact/holding.h"
#include "core/solve/path.h"
#include "core/solve/ring.h"

// After the first few, only the contacts that have changed by the end of the span are looked at.
enum { HALVINGS = 48, THOROUGH_HALVINGS = 5 };

// Of a tick: too short for a change to come and go in it.
static const double BRIEF_SPAN = 5e-3;

typedef struct Watched {
    Island *island;
    const Constraint *contact;
} Watched;

// A length that falls below zero as the contact runs off its face, or its grip changes.
static double roomAt(const void *context, double time) {
    Island *island = ((const Watched *)context)->island;
    const Constraint *constraint = ((const Watched *)context)->contact;
    const Arena *arena = island->arena;
    Collider ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end].index = constraint->ends[end];
        ends[end].geometry = &arena->movers.items[ends[end].index].geometry;
        ends[end].motion = pathMotion(arena, colliderMover(&ends[end]), time);
    }
    ringAlign(arena, &ends[0], &ends[1]);
    budgetSpend(&island->solver.budget, COST_CHANGE_TEST, 1);
    double room = contactLeeway(&constraint->contact, &ends[0], &ends[1]) + 4 * constraint->skin;
    if (constraint->material.staticFriction == 0 || constraint->grip == GRIP_BREAKING) return room;
    double slip = contactGap(&constraint->contact, &ends[0], &ends[1]).slip * arena->tick->dt;
    return lesser(room, constraint->grip == GRIP_SLIDING ? constraint->slides * slip
                                                         : 2 * constraint->skin - fabs(slip));
}

static bool hasChanged(Island *island, const Constraint *constraint, double time) {
    return roomAt(&(Watched){island, constraint}, time) < 0;
}

static bool anyHasChanged(Island *island, double time, bool thorough) {
    if (holdingChangesBy(island, time)) return true;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        if (!constraint->link && (thorough || constraint->changes) &&
            hasChanged(island, constraint, time))
            return true;
    }
    return false;
}

// It gives the bits of every earlier engine, and can follow a brake.
static double searchByHalving(Island *island, double end) {
    double before = island->now;
    double after = (before + end) / 2;
    if (!anyHasChanged(island, after, true)) {
        before = after;
        after = end;
        if (!anyHasChanged(island, after, true)) return end;
    }
    // Textbook integrators keep their bits for good.
    int thorough = island->arena->tick->departures ? HALVINGS : THOROUGH_HALVINGS;
    for (int halving = 0; halving < HALVINGS; halving++) {
        for (size_t i = 0; halving == thorough && i < island->held.count; i++) {
            Constraint *constraint = islandConstraint(island, i);
            constraint->changes = !constraint->link && hasChanged(island, constraint, after);
        }
        double middle = (before + after) / 2;
        *(anyHasChanged(island, middle, halving < thorough) ? &after : &before) = middle;
    }
    return after;
}

// INFINITY where none has changed by `after`.
static double firstChange(Island *island, double before, double after) {
    double first = INFINITY;
    for (size_t i = 0; i < island->held.count; i++) {
        Watched watched = {island, islandConstraint(island, i)};
        double room = watched.contact->link ? 0 : roomAt(&watched, after);
        if (room >= 0) continue;
        first = after = crossingTime((Crossing){roomAt,
                                                &watched,
                                                {before, after},
                                                {roomAt(&watched, before), room},
                                                watched.contact->skin});
    }
    return first;
}

double contactsChangeTime(Island *island, double end) {
    const Tick *tick = island->arena->tick;
    if (!budgetIsPressed(&island->solver.budget) || holdingHasBrake(island))
        return searchByHalving(island, end);
    double middle = end - island->now < BRIEF_SPAN * tick->dt ? end : (island->now + end) / 2;
    double first = firstChange(island, island->now, middle);
    return lesser(first > middle && middle < end ? firstChange(island, middle, end) : first, end);
}
