// Curves on labelled axes.
#ifndef PLUMMET_VIEW_PLOT_H
#define PLUMMET_VIEW_PLOT_H

#include "scene/look.h"
#include "view/grid.h"

// Points are joined in order; one that is not finite leaves a gap.
typedef struct Curve {
    const char *label; // with its unit, as in "ball.x (m)"
    const Vec *points;
    size_t count;
    Color color;
} Curve;

// Curves after the first are drawn with marks of their own, so colour is not needed.
typedef struct Plot {
    const char *across; // the horizontal axis's label
    const Curve *curves;
    size_t curveCount;
    double leastAcross; // the horizontal axis spans at least this
    bool scrolls;       // it spans the points alone, not the round numbers beyond them
    Glyphs glyphs;
    bool cursor; // marks each curve's last point and gives its value
} Plot;

void plotDraw(Grid *grid, Rect area, const Plot *plot);

#endif
