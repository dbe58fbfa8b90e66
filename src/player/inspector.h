// The panel that lists one thing's properties, to be nudged or typed.
#ifndef PLUMMET_PLAYER_INSPECTOR_H
#define PLUMMET_PLAYER_INSPECTOR_H

#include "player/player.h"
#include "scene/properties.h"
#include "view/grid.h"

typedef struct Inspector {
    bool other; // it shows `thing`, which is no body, in place of the selection
    Thing thing;
    int row;
} Inspector;

void inspectorDraw(const Player *player, Grid *grid, Rect area);
// Picks a row; on the one already picked, types it.
void inspectorClick(Player *player, int screenRow);

void inspectorMove(Player *player, int down);
void inspectorNextThing(Player *player, int previous);
void inspectorNudge(Player *player, int more);
void inspectorType(Player *player, int which);
void inspectorFork(Player *player, int which);
void inspectorGraph(Player *player, int which);

#endif
