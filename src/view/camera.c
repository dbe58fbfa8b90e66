#include "view/camera.h"

// Far beyond any screen, yet sums of a few such still fit in an int.
#define FARTHEST_CELL 1e8
// Forgives the rounding in a length that fills a whole number of cells.
#define SLACK 1e-9

static double columnsPerUnit(const Settings *settings, Rect area) {
    double columns = greater(area.columns - 2, 1);
    double rows = greater(area.rows - 2, 1);
    return lesser(columns / settings->width, 2 * rows / settings->height);
}

Rect cameraFit(const Settings *settings, Rect area) {
    double scale = columnsPerUnit(settings, area);
    area.columns = (int)lesser(ceil(settings->width * scale - SLACK) + 2, area.columns);
    area.rows = (int)lesser(ceil(settings->height * scale / 2 - SLACK) + 2, area.rows);
    return area;
}

// Shifts the picture by under half a cell so that the floor and the left edge run between two
// cells: then what rests on the floor is seen to touch it.
static void alignWithCells(Camera *camera, const Settings *settings) {
    Vec corner = cameraPlace(camera, (Vec){0, settingsDown(settings) > 0 ? settings->height : 0});
    camera->anchorPlace.x += floor(corner.x + 0.5 - SLACK) - corner.x;
    camera->anchorPlace.y += floor(corner.y + 0.5 + SLACK) - corner.y;
}

Camera cameraFor(const World *world, const Look *look, Rect area) {
    const Settings *settings = &world->settings;
    const Body *followed =
        look->follow[0] ? worldBody(world, worldFind(world, look->follow)) : NULL;
    Vec centre = followed ? followed->position : (Vec){settings->width / 2, settings->height / 2};
    double scale = columnsPerUnit(settings, area) * look->zoom;
    Camera camera = {
        .area = area,
        .anchor = vecAdd(centre, look->pan),
        .anchorPlace = {area.column + area.columns / 2.0, area.row + area.rows / 2.0},
        .scale = {scale, settingsDown(settings) * scale / 2},
        .tick = settingsTick(settings),
    };
    if (!followed) alignWithCells(&camera, settings);
    return camera;
}

Vec cameraPlace(const Camera *camera, Vec point) {
    return (Vec){camera->anchorPlace.x + (point.x - camera->anchor.x) * camera->scale.x,
                 camera->anchorPlace.y + (point.y - camera->anchor.y) * camera->scale.y};
}

int cellOf(double place) {
    return (int)floor(clamped(place, -FARTHEST_CELL, FARTHEST_CELL));
}

Spot spotOf(Vec place) {
    return (Spot){cellOf(place.x), cellOf(place.y)};
}

Spot cameraSpot(const Camera *camera, Vec point) {
    return spotOf(cameraPlace(camera, point));
}

Vec cameraPoint(const Camera *camera, int column, int row) {
    return (Vec){camera->anchor.x + (column + 0.5 - camera->anchorPlace.x) / camera->scale.x,
                 camera->anchor.y + (row + 0.5 - camera->anchorPlace.y) / camera->scale.y};
}

Vec cameraCellSize(const Camera *camera) {
    return (Vec){1 / camera->scale.x, 2 / camera->scale.x};
}
