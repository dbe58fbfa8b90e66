// The sandbox's tools. Each one only writes a line of the scene language.
#ifndef PLUMMET_PLAYER_BUILDING_H
#define PLUMMET_PLAYER_BUILDING_H

#include "player/player.h"
#include "view/grid.h"

typedef enum Tool {
    TOOL_NONE,
    TOOL_BALL,
    TOOL_BOX,
    TOOL_PIN,
    TOOL_REMOVE,
    TOOL_WALL, // these three need two points
    TOOL_SPRING,
    TOOL_ROD,
} Tool;

// One end of a wall or a link.
typedef struct End {
    Vec point;
    Id body;
} End;

typedef struct Building {
    Tool tool;    // in hand: the next click uses it
    bool started; // `first` is set, and time waits for the second end
    End first;
} Building;

// Takes a tool in hand, for the mouse.
void buildingArm(Player *player, Tool tool);
// Uses a tool where the pointer is, for the keys.
void buildingUseTool(Player *player, Tool tool);
// A drag from one end to the other does as well as two clicks.
void buildingEndDrag(Player *player);
// Puts a body elsewhere, with its rods made to fit. Without the tools its first rod keeps its
// length.
bool buildingCarry(Player *player, Id body, Vec point);
// The line from the first end to the pointer.
void buildingDraw(const Player *player, Grid *grid);
// What to do next with the tool in hand, or NULL.
const char *buildingAdvice(const Player *player);

void buildingUse(Player *player, int which);
void buildingCancel(Player *player, int which);

#endif
