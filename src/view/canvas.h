// Finds which body each cell shows, and how much of the cell it covers.
#ifndef PLUMMET_VIEW_CANVAS_H
#define PLUMMET_VIEW_CANVAS_H

#include "view/figure.h"

typedef struct Tile {
    const Body *body; // the one that the cell shows, or NULL
    Cover cover;      // by that body
    Cover coverOfAll;
    uint32_t specks;
    char letter; // where the body is a sprite
} Tile;

// `tiles` starts zeroed, and holds one for each cell of `area`, row after row.
typedef struct Canvas {
    const Camera *camera;
    Glyphs glyphs;
    bool few;
    Rect area;
    Tile *tiles;
} Canvas;

// The work is bounded by the number of the area's cells that the body lies on.
// Returns whether any of the body shows in the area.
bool canvasAdd(Canvas *canvas, const Body *body);
// NULL outside the area.
Tile *canvasTile(const Canvas *canvas, Spot spot);

#endif
