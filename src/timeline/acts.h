// What a person has done to a scene, and how to take it back.
#ifndef PLUMMET_TIMELINE_ACTS_H
#define PLUMMET_TIMELINE_ACTS_H

#include "timeline/timeline.h"

typedef struct Act {
    Cue cue;
    int64_t made; // the frame from which it belongs to this future
    bool changesWorld;
} Act;

typedef LIST(Act) ActList;

typedef struct Undo {
    uint32_t start;    // it takes back the acts from this place in the scene's text on
    ActList displaced; // and brings these back
    int64_t furthest;
    int64_t restartedAt; // the frame to go back to, where it takes back a restart
} Undo;

typedef struct Acts {
    ActList made; // those of this future, oldest first
    LIST(Undo) undos;
    uint32_t onTrial; // the start of the cue that is being obeyed for the first time
    Text standing;    // typed `title` and `truth` lines, which belong to no frame
} Acts;

// Puts a cue in the script. One that changes the world displaces the acts made after it.
// The present must be sought again afterwards.
bool actsAdd(Timeline *timeline, const Cue *cue, int64_t made, Error *error);
// Takes back the last act, and gives the earliest frame whose cues have changed. Likewise.
bool actsUndo(Timeline *timeline, int64_t *changed, Error *error);
// Whether the cue that was just added goes with the act before it, for undo.
bool actsWouldJoin(const Acts *acts, const Cue *cue);
bool actsChangeWorldBefore(const Acts *acts, int64_t frame);
void actsFree(Acts *acts);

#endif
