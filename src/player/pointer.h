// The pointer in the picture, whether a mouse or the keys move it, and what a click does there.
#ifndef PLUMMET_PLAYER_POINTER_H
#define PLUMMET_PLAYER_POINTER_H

#include "player/player.h"
#include "view/camera.h"

typedef enum Drag {
    DRAG_NONE,
    DRAG_GRAB,  // the world's hand holds a body
    DRAG_CARRY, // a body is being put elsewhere, outside of time
    DRAG_AIM,
    DRAG_TOOL,
    DRAG_PAN,
    DRAG_SCRUB,
    DRAG_ARROW, // one of the screen's arrows
} Drag;

typedef struct Pointer {
    Spot spot;
    bool placed;  // until then it stands wherever a click is of most use
    bool byKeys;  // so it has to be drawn
    bool grabbed; // the person has held a body at some time
    bool lettingGo;
    bool moved; // since the last tick while grabbing; at all while carrying
    Drag drag;
    Id carried;
    Vec offset;   // from the pointer to the carried body
    Arrow arrow;  // being held
    int64_t span; // of the time bar when scrubbing began
} Pointer;

Camera pointerCamera(const Player *player);
Spot pointerSpot(const Player *player);
Vec pointerPoint(const Player *player);
Id pointerBody(const Player *player);
// What a click does just now: "lift", "let go". NULL for nothing.
const char *pointerClickWord(const Player *player);

void pointerMoveTo(Player *player, Spot spot);
void pointerPress(Player *player);
void pointerRelease(Player *player);
// Ends any drag at once.
void pointerLetGo(Player *player);
void pointerTicked(Player *player);
// Acting in the past drops the let-go that came later, so the body is let go now.
void pointerDropStaleGrab(Player *player);
void pointerDraw(const Player *player, Grid *grid);

void pointerNudge(Player *player, int arrow);
void pointerClick(Player *player, int which);
void pointerThrow(Player *player, int which);

#endif
