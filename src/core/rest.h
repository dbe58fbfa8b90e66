// Rest for bodies whose speed only ever decays: those of a textbook integrator, and of a crowd.
#ifndef PLUMMET_CORE_REST_H
#define PLUMMET_CORE_REST_H

#include "core/tick.h"

// A thousandth of its width.
static inline double restDistance(const Body *body) {
    return bodyInnerRadius(body) / 500;
}

// Called once a step, with the body at its end: whether it has now stayed within the rest distance
// for a second.
bool restHasLasted(const Tick *tick, Body *body);
// Puts it to sleep, with an event if it had been moving.
void restBegin(Tick *tick, Body *body);

#endif
