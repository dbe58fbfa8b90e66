// An impact nudges the other contacts of its island, and most of them part or slip by far less than
// a skin before their forces bring them back, each in an event of its own. Such a contact may
// instead be lent the impulse that its force would give meanwhile, and so stay as it is.
#ifndef PLUMMET_CORE_PRELOAD_H
#define PLUMMET_CORE_PRELOAD_H

#include "core/solve/exact/island.h"

// After an impact is solved: gives preloads, and returns whether they would spare any event.
bool preloadsChoose(Island *island);
// Around solving it again.
void preloadsLend(Island *island);
void preloadsRecall(Island *island);
// Takes them from the contacts that they did not hold, and returns whether there were any.
bool preloadsDropFailed(Island *island);
void preloadsClear(Island *island);

#endif
