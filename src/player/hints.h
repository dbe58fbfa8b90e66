// The keys that matter now, in as many rows as there are for them.
#ifndef PLUMMET_PLAYER_HINTS_H
#define PLUMMET_PLAYER_HINTS_H

#include "player/keys.h"

void hintsDraw(const Player *player, Grid *grid, Rect area);
// The key whose hint is at that spot, or NULL.
const Key *hintsFind(const Player *player, Rect area, Spot spot, int *which);

#endif
