// Where the world lies among the cells. A cell counts as twice as tall as it is wide.
#ifndef PLUMMET_VIEW_CAMERA_H
#define PLUMMET_VIEW_CAMERA_H

#include "scene/look.h"
#include "view/grid.h"

// A place is a point on the grid, in cells: the middle of cell (2, 5) is (2.5, 5.5).
typedef struct Camera {
    Rect area;
    Vec anchor, anchorPlace; // a point of the world, and its place
    Vec scale;               // cells per unit of length; y is negative where the world's y is up
    double tick;             // in the scene's unit of time
} Camera;

// At zoom 1 the whole world fits in `area`, with one cell all round for its edges.
Camera cameraFor(const World *world, const Look *look, Rect area);
// The part of `area`, from its top left, that the whole world and its edges need.
Rect cameraFit(const Settings *settings, Rect area);

// The cell that a place lies in. Any number will do, however large.
int cellOf(double place);
Spot spotOf(Vec place);

Vec cameraPlace(const Camera *camera, Vec point);
// The cell of a point; it may lie outside the area.
Spot cameraSpot(const Camera *camera, Vec point);
// The point in the middle of a cell, and the size of a cell in the world.
Vec cameraPoint(const Camera *camera, int column, int row);
Vec cameraCellSize(const Camera *camera);

#endif
