// Draws balls and boxes: their shapes, how they are turned, crowds, and those out of sight.
#ifndef PLUMMET_VIEW_BODIES_H
#define PLUMMET_VIEW_BODIES_H

#include "view/drawing.h"
#include "view/glyphs.h"

// `world` is the drawing's own, its ghost or its fork.
bool bodiesDraw(const Drawing *drawing, const World *world, Texture texture, Error *error);

// The cells around a body that are in the picture, or else the cell of its marker.
Rect bodyCells(const Drawing *drawing, const Body *body);

#endif
