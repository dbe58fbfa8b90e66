// The help screen, made from the tables of keys and commands.
#ifndef PLUMMET_PLAYER_HELP_H
#define PLUMMET_PLAYER_HELP_H

#include "player/player.h"

void helpDraw(const Player *player, Grid *grid);
const char *helpScrollWord(const Player *player);

void helpToggle(Player *player, int which);
void helpScroll(Player *player, int down);
void helpTurnPage(Player *player, int down);

#endif
