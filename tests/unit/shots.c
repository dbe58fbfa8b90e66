#include "shots.h"

#include <stdio.h>
#include <string.h>

#include "export/cells.h"

static void require(bool done, const Error *error) {
    if (!done) fail_msg("%s", error->message);
}

Shot shotOf(int64_t frame, const char *format, ...) {
    char source[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source, sizeof source, format, arguments);
    va_end(arguments);
    Error error;
    Scene scene;
    require(sceneLoadText(&scene, "test", source, &error), &error);
    Timeline *timeline = timelineNew(&scene, &error);
    require(timeline && timelineSeek(timeline, frame, &error), &error);
    return (Shot){.timeline = timeline, .look = *timelineLook(timeline)};
}

void shotFree(Shot *shot) {
    timelineFree(shot->timeline);
    gridFree(&shot->grid);
    textFree(&shot->text);
}

const char *shotText(Shot *shot) {
    textCut(&shot->text, 0);
    cellsAddLines(&shot->text, &shot->grid, false);
    return textString(&shot->text);
}

const char *shotPicture(Shot *shot, int columns, int rows) {
    Error error;
    Grid *grid = &shot->grid;
    require(gridReset(grid, columns, rows, &error) &&
                pictureDraw(grid, gridArea(grid), shot->timeline, &shot->look, &error),
            &error);
    return shotText(shot);
}

const char *shotPanel(Shot *shot, Panel panel, int columns, int rows) {
    Error error;
    Grid *grid = &shot->grid;
    require(gridReset(grid, columns, rows, &error) &&
                panelDraw(grid, gridArea(grid), panel, shot->timeline, &shot->look, &error),
            &error);
    return shotText(shot);
}

uint32_t shotGlyph(const Shot *shot, Spot spot) {
    const Cell *cell = gridAt(&shot->grid, spot.column, spot.row);
    return cell ? cell->glyph : ' ';
}

Spot shotSpot(const Shot *shot, double x, double y) {
    Camera camera = cameraFor(timelineWorld(shot->timeline), &shot->look, gridArea(&shot->grid));
    return cameraSpot(&camera, (Vec){x, y});
}

Rect shotInk(const Shot *shot) {
    Spot first = {shot->grid.columns, shot->grid.rows};
    Spot end = {0, 0};
    for (int row = 0; row < shot->grid.rows; row++) {
        for (int column = 0; column < shot->grid.columns; column++) {
            if (shotGlyph(shot, (Spot){column, row}) == ' ') continue;
            first = (Spot){(int)lesser(first.column, column), (int)lesser(first.row, row)};
            end = (Spot){(int)greater(end.column, column + 1), row + 1};
        }
    }
    if (end.row == 0) return (Rect){0};
    return (Rect){first.column, first.row, end.column - first.column, end.row - first.row};
}

int shotCount(const Shot *shot, uint32_t glyph) {
    int count = 0;
    for (size_t i = 0; i < shot->grid.cells.count; i++) {
        count += shot->grid.cells.items[i].glyph == glyph;
    }
    return count;
}

bool textShows(const char *text, const char *wanted) {
    for (; *text; text++) {
        const char *at = text;
        const char *rest = wanted;
        for (; *rest && *at == *rest; rest++) {
            at += *at == ' ' ? strspn(at, " ") : 1;
        }
        if (!*rest) return true;
    }
    return false;
}
