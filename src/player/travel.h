// Going to other frames. A long way is covered in slices, so keys are answered meanwhile.
#ifndef PLUMMET_PLAYER_TRAVEL_H
#define PLUMMET_PLAYER_TRAVEL_H

#include "player/player.h"
#include "timeline/timeline.h"

typedef enum Errand { ERRAND_NONE, ERRAND_SEEK, ERRAND_SEARCH } Errand;

typedef struct Travel {
    Errand errand;
    int64_t goal;       // the frame to reach, or the last one to search
    int64_t slice;      // frames to take at once
    EventSearch search; // `from` is the next frame to look at
    bool backwards;     // of the search
    bool found;         // `search` holds the event that was jumped to
} Travel;

// Pauses nothing. A frame before the first means the first.
void travelTo(Player *player, int64_t frame);
// Pauses at a frame, a time or an event, as the language writes them.
bool travelToWhen(Player *player, const char *when);
void travelAdvance(Player *player);
// Where the present will be once the seek under way has ended.
int64_t travelDestination(const Player *player);
// The body whose event was jumped to, while that frame is the present; else ID_NONE.
Id travelEventBody(const Player *player);

void travelStep(Player *player, int forwards);
void travelLeap(Player *player, int forwards);
void travelToEnd(Player *player, int last);
void travelToEvent(Player *player, int previous);
void travelStop(Player *player, int which);
void travelRestart(Player *player, int which);
void travelUndo(Player *player, int which);

#endif
