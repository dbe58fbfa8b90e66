#include "view/axis.h"
#include "view/overlays.h"

enum { COLUMNS_PER_TICK = 9 };

static void drawAcross(const Drawing *drawing, const Axis *axis, int row) {
    Rect area = drawing->camera.area;
    const char *unit = dimensionUnit(DIMENSION_LENGTH, drawing->world->settings.units);
    int end = area.column + area.columns;
    int unused = area.column;
    for (int i = 0; i < axis->count; i++) {
        int column = cameraSpot(&drawing->camera, (Vec){axisTick(axis, i), 0}).column;
        Number label = axisLabel(axis, i);
        int width = 1 + stringWidth(label.text) + stringWidth(unit);
        if (column < unused || column + width > end) continue;
        unused = column + gridFormat(drawing->pen.grid, column, row, width, PLAIN, "|%s%s",
                                     label.text, unit);
    }
}

static void drawUp(const Drawing *drawing, const Axis *axis, Spot corner) {
    Rect area = drawing->camera.area;
    int room = area.column + area.columns - corner.column;
    for (int i = 0; i < axis->count; i++) {
        int row = cameraSpot(&drawing->camera, (Vec){0, axisTick(axis, i)}).row;
        if (row < area.row || row >= corner.row) continue;
        gridFormat(drawing->pen.grid, corner.column, row, room, PLAIN, "+ %s",
                   axisLabel(axis, i).text);
    }
}

// The scales lie on the floor and the left edge, or as near to those as the picture reaches.
void rulerDraw(const Drawing *drawing) {
    const Camera *camera = &drawing->camera;
    Rect area = camera->area;
    Vec first = cameraPoint(camera, area.column, area.row);
    Vec last = cameraPoint(camera, area.column + area.columns - 1, area.row + area.rows - 1);
    const Settings *settings = &drawing->world->settings;
    Vec foot = drawingPlace(drawing, (Vec){0, settingsDown(settings) > 0 ? settings->height : 0});
    Spot corner = rectNearest(area, spotOf((Vec){foot.x - 0.5, foot.y + 0.5}));
    Axis across = axisAround(first.x, last.x, area.columns / COLUMNS_PER_TICK);
    Axis up = axisAround(lesser(first.y, last.y), greater(first.y, last.y),
                         2 * area.rows / (COLUMNS_PER_TICK - 2));
    drawAcross(drawing, &across, corner.row);
    drawUp(drawing, &up, corner);
}
