// The main loop: a player on a terminal.
#ifndef PLUMMET_TERM_SESSION_H
#define PLUMMET_TERM_SESSION_H

#include "player/player.h"
#include "term/terminal.h"
#include "term/watcher.h"

// Zero is no limit.
typedef struct SessionLimits {
    double idleSeconds;    // without a key or a click
    double processorShare; // of one processor
} SessionLimits;

typedef enum Ending { ENDING_ASKED, ENDING_IDLE, ENDING_FAILED } Ending;

// Plays until the person quits, the line drops or a signal ends it.
Ending sessionRun(Terminal *terminal, Player *player, Watcher *watcher, SessionLimits limits,
                  Error *error);

#endif
