// Running the scene in real time.
#ifndef PLUMMET_PLAYER_PLAYBACK_H
#define PLUMMET_PLAYER_PLAYBACK_H

#include "player/metronome.h"
#include "player/player.h"

// Work stops after this long, to draw and to answer keys.
#define WORK_SECONDS 0.04

// A zeroed one plays forwards at the scene's own speed.
typedef struct Playback {
    bool paused, backwards;
    int gear;     // the speed is 2 to this power
    bool running; // the metronome is counting
    Metronome metronome;
} Playback;

// Starts or stops the metronome, after anything that may have changed whether time runs.
void playbackSync(Player *player);
void playbackAdvance(Player *player);
// One tick forwards. A failure pauses and says why.
bool playbackTick(Player *player);
void playbackPause(Player *player);

void playbackToggle(Player *player, int which);
void playbackReverse(Player *player, int which);
void playbackShiftGear(Player *player, int faster);

#endif
