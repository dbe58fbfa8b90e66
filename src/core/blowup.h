// Telling when a simulation has blown up, and why.
#ifndef PLUMMET_CORE_BLOWUP_H
#define PLUMMET_CORE_BLOWUP_H

#include "core/tick.h"

// False, with ERROR_BLOW_UP, if a body's numbers have run away in this step.
bool blowUpCheck(const Tick *tick, Error *error);

#endif
