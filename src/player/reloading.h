// Taking up a scene's file again after an editor has changed it.
#ifndef PLUMMET_PLAYER_RELOADING_H
#define PLUMMET_PLAYER_RELOADING_H

#include "player/player.h"

// Unless `asked`, a scene that has no file or has not changed is left alone in silence.
bool reloadingStart(Player *player, bool asked);
// Goes back to the run before a reload that is still catching up. False if there is none.
bool reloadingRevert(Player *player);
// Drops that run once the catching up has ended or been stopped.
void reloadingSettle(Player *player);
// False where an editor has saved something in the file that was never taken up.
bool reloadingIsCaughtUp(const Player *player, const char *path);

#endif
