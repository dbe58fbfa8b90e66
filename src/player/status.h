// The top row: the title, what time is doing, the bar to scrub, and the frame.
#ifndef PLUMMET_PLAYER_STATUS_H
#define PLUMMET_PLAYER_STATUS_H

#include "player/player.h"
#include "view/grid.h"

void statusDraw(const Player *player, Grid *grid);
// The bar's cells, the frames that they span, and the frame that a column stands for.
Rect statusBar(const Player *player);
int64_t statusSpan(const Player *player);
int64_t statusFrameAt(const Player *player, int column);

#endif
