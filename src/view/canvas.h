// Finds which bodies cover which cells, and how much of each.
#ifndef PLUMMET_VIEW_CANVAS_H
#define PLUMMET_VIEW_CANVAS_H

#include "view/camera.h"
#include "view/glyphs.h"

typedef struct Tile {
    const Body *body; // the one that the cell shows, or NULL
    Cover cover;      // by that body
    Cover coverOfAll;
    uint32_t specks; // bodies in it that are too small to have a shape
} Tile;

// `tiles` starts zeroed, and holds one for each cell of `area`, row after row.
typedef struct Canvas {
    const Camera *camera;
    Glyphs glyphs;
    Rect area;
    Tile *tiles;
} Canvas;

// The work is bounded by the number of the area's cells that the body lies on.
// Returns whether any of the body shows in the area.
bool canvasAdd(Canvas *canvas, const Body *body);
// NULL outside the area.
Tile *canvasTile(const Canvas *canvas, Spot spot);

bool canvasIsSpeck(const Canvas *canvas, const Body *body);

#endif
