#include <stdio.h>

#include "view/bodies.h"
#include "view/numbers.h"
#include "view/overlays.h"
#include "view/palette.h"

// Left to itself the view names this many bodies or none; when asked, it stops at the second.
enum { FEW_BODIES = 6, MOST_LABELS = 200 };

enum { LANE_COLUMNS = 6 };

typedef struct Label {
    char text[NAME_SIZE + 3 * sizeof(Number) + 32];
} Label;

static bool deservesName(const Body *body) {
    return !body->fixed && !body->shot;
}

static bool hasFewBodies(const World *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->bodies.count && count <= FEW_BODIES; i++) {
        count += deservesName(&world->bodies.items[i]);
    }
    return count <= FEW_BODIES;
}

static Label labelOf(const Drawing *drawing, const Body *body, bool selected) {
    const Settings *settings = &drawing->world->settings;
    Label label;
    if (selected && drawing->look->ruler) {
        snprintf(label.text, sizeof label.text, "%s (%s, %s)", body->name,
                 numberShort(body->position.x, 4).text, numberShort(body->position.y, 4).text);
    } else if (drawing->look->labels == LABELS_SPEEDS && !body->fixed) {
        snprintf(label.text, sizeof label.text, "%s %s %s", body->name,
                 numberShort(shownSpeed(body, settings), 3).text,
                 dimensionUnit(DIMENSION_SPEED, settings->units));
    } else {
        snprintf(label.text, sizeof label.text, "%s", body->name);
    }
    return label;
}

static void drawSelection(const Drawing *drawing, const Body *body) {
    Rect cells = bodyCells(drawing, body);
    Pen pen = penStyled(&drawing->pen, COLOR_AUTO, STYLE_BOLD);
    int row = cells.row + (cells.rows - 1) / 2;
    const Spot sides[] = {{cells.column - 1, row}, {cells.column + cells.columns, row}};
    bool bracketed = penIsFree(&pen, sides[0]) && penIsFree(&pen, sides[1]);
    for (int i = 0; bracketed && i < 2; i++) {
        penPut(&pen, sides[i], (uint32_t) "{}"[i]);
    }
    pen = penStyled(&pen, paletteOfBody(body), STYLE_REVERSE);
    if (!bracketed) penPut(&pen, cameraSpot(&drawing->camera, body->position), '*');
    if (drawing->look->labels == LABELS_NONE) return;
    Rect around = {cells.column - 1, cells.row, cells.columns + 2, cells.rows};
    penLabel(&pen, around, labelOf(drawing, body, true).text);
}

// A name is hard to read while it falls, and costs a slow link more than its body does. So a body
// that moves straight up or down, in a lane of its own, is named once at the top of the lane.
static bool nameLane(const Drawing *drawing, const Pen *pen, const Body *body) {
    const World *world = drawing->world;
    if (body->velocity.x != 0 || body->velocity.y == 0) return false;
    for (size_t i = 0; i < world->bodies.count; i++) {
        const Body *other = &world->bodies.items[i];
        double apart = fabs(other->position.x - body->position.x) * drawing->camera.scale.x;
        if (other != body && apart < LANE_COLUMNS) return false;
    }
    Rect cells = bodyCells(drawing, body);
    int column = cells.column + (cells.columns - stringWidth(body->name)) / 2;
    for (int row = pen->area.row; row < pen->area.row + 2 && row < cells.row; row++) {
        if (penWrite(pen, (Spot){column, row}, body->name)) return true;
    }
    return false;
}

void labelsDraw(const Drawing *drawing) {
    const World *world = drawing->world;
    const Body *selected = lookSelected(drawing->look, world);
    if (selected) drawSelection(drawing, selected);
    bool automatic = drawing->look->labels == LABELS_AUTO;
    if (drawing->look->labels == LABELS_NONE || (automatic && !hasFewBodies(world))) return;
    for (size_t i = 0; i < world->bodies.count && i < MOST_LABELS; i++) {
        const Body *body = &world->bodies.items[i];
        if (body == selected || (automatic && !deservesName(body))) continue;
        Pen pen = penStyled(&drawing->pen, paletteOfBody(body), 0);
        if (automatic && nameLane(drawing, &pen, body)) continue;
        penLabel(&pen, bodyCells(drawing, body), labelOf(drawing, body, false).text);
    }
}

void labelsDrawRun(const Drawing *drawing, const World *other, const char *word) {
    if (drawing->look->labels == LABELS_NONE || !hasFewBodies(other)) return;
    for (size_t i = 0; i < other->bodies.count && i < MOST_LABELS; i++) {
        const Body *body = &other->bodies.items[i];
        const Body *twin = worldBody(drawing->world, body->id);
        Spot centre = cameraSpot(&drawing->camera, body->position);
        if (!twin || !deservesName(body) ||
            !rectContains(drawing->camera.area, centre.column, centre.row)) {
            continue;
        }
        double gap = vecLength(vecSub(body->position, twin->position)) - 2 * bodyOuterRadius(body);
        Pen pen = penStyled(&drawing->pen, COLOR_OF_GRAY, 0);
        if (gap * drawing->camera.scale.x > 2) penLabel(&pen, bodyCells(drawing, body), word);
    }
}
