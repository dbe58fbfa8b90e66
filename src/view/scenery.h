// Draws everything in a world but its bodies.
#ifndef PLUMMET_VIEW_SCENERY_H
#define PLUMMET_VIEW_SCENERY_H

#include "view/drawing.h"

void sceneryDrawEdges(const Drawing *drawing);
void sceneryDrawWalls(const Drawing *drawing);
// Springs, rods and cannons.
void sceneryDrawThings(const Drawing *drawing);
// The ghost's or the fork's springs and rods, dotted.
void sceneryDrawLinksOf(const Drawing *drawing, const World *other);
// Goes on last, since it keeps clear of the rest.
void sceneryDrawPointer(const Drawing *drawing);

#endif
