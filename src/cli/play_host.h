// The files that a player may touch outside a kiosk.
#ifndef PLUMMET_CLI_PLAY_HOST_H
#define PLUMMET_CLI_PLAY_HOST_H

#include "cli/options.h"
#include "player/player.h"
#include "term/watcher.h"

typedef struct Host {
    const Arguments *arguments;
    Watcher watcher;
    bool recorded; // the --record file has been written
    int keptAs;    // what it held before is in FILE.~N~; 0 for nothing
} Host;

// Gives `options` the callbacks, the scene's path and the recording's, and watches the scene's
// files.
bool hostConnect(Host *host, PlayerOptions *options, Error *error);

#endif
