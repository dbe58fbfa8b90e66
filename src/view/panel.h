// What each panel's own file offers to the table in panels.c.
#ifndef PLUMMET_VIEW_PANEL_H
#define PLUMMET_VIEW_PANEL_H

#include "timeline/timeline.h"
#include "view/panels.h"

typedef bool PanelDrawer(Grid *grid, Rect area, Timeline *timeline, const Look *look, Error *error);

PanelDrawer readoutDraw, explainDraw, graphDraw, energyDraw, checksDraw;

static inline Rect panelHeading(Grid *grid, Rect area, const Look *look, const char *title) {
    return gridHeading(grid, area, look->glyphs != GLYPHS_ASCII, title);
}

#endif
