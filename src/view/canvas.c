#include "view/canvas.h"

#include "core/maths.h"

// In columns: a body narrower than this is a speck, and no box is thinner than that.
static const double SPECK_WIDTH[GLYPHS_COUNT] = {1.5, 1.2, 0.8};
static const double LEAST_THICKNESS[GLYPHS_COUNT] = {0.5, 1, 0.55};

// A body as it lies on the screen. Lengths are in columns, and y points down.
typedef struct Figure {
    Vec place;
    double radius; // of a ball; 0 for a box
    Vec half;      // of a box's sides
    Vec turn;
    Vec reach; // half of the upright box around it
} Figure;

// Offsets from a figure's centre; empty where from > to.
typedef struct Span {
    double from, to;
} Span;

static Figure figureOf(const Canvas *canvas, const Body *body, Vec place) {
    double scale = canvas->camera->scale.x;
    if (body->shape == SHAPE_BALL) {
        double radius = body->radius * scale;
        return (Figure){.place = place, .radius = radius, .reach = {radius, radius}};
    }
    double least = LEAST_THICKNESS[canvas->glyphs];
    Vec half = {greater(body->width * scale, least) / 2, greater(body->height * scale, least) / 2};
    Vec turn = turnFromDegrees(-body->angle);
    Vec reach = {half.x * fabs(turn.x) + half.y * fabs(turn.y),
                 half.x * fabs(turn.y) + half.y * fabs(turn.x)};
    return (Figure){.place = place, .half = half, .turn = turn, .reach = reach};
}

// Narrows a span to the x where |x * axis.x + y * axis.y| <= half.
static Span withinSlab(Span span, Vec axis, double half, double y) {
    if (axis.x == 0) return fabs(y * axis.y) <= half ? span : (Span){1, 0};
    double first = (-half - y * axis.y) / axis.x;
    double second = (half - y * axis.y) / axis.x;
    return (Span){greater(span.from, lesser(first, second)),
                  lesser(span.to, greater(first, second))};
}

static Span spanAt(const Figure *figure, double y) {
    if (fabs(y) > figure->reach.y) return (Span){1, 0};
    if (figure->radius > 0) {
        double half = sqrt((figure->radius - y) * (figure->radius + y));
        return (Span){-half, half};
    }
    Span span = {-figure->reach.x, figure->reach.x};
    span = withinSlab(span, figure->turn, figure->half.x, y);
    return withinSlab(span, vecPerp(figure->turn), figure->half.y, y);
}

// The samples that one row of cells has covered: in each of its rows, from `first` up to `end`.
typedef struct Band {
    int first[SAMPLE_ROWS], end[SAMPLE_ROWS];
} Band;

static Band bandAt(const Figure *figure, int row) {
    Band band = {{0}, {0}};
    for (int i = 0; i < SAMPLE_ROWS; i++) {
        Span span = spanAt(figure, 2 * (row + (i + 0.5) / SAMPLE_ROWS - figure->place.y));
        if (span.from > span.to) continue;
        band.first[i] = cellOf((figure->place.x + span.from) * SAMPLE_COLUMNS + 0.5);
        band.end[i] = cellOf((figure->place.x + span.to) * SAMPLE_COLUMNS + 0.5);
    }
    return band;
}

// The samples of one row of a cell from the nth on.
static Cover samplesFrom(int nth) {
    if (nth >= SAMPLE_COLUMNS) return 0;
    return nth <= 0 ? 0xFU : 0xFU >> nth;
}

static Cover coverAt(const Band *band, int column) {
    int left = column * SAMPLE_COLUMNS;
    Cover cover = 0;
    for (int i = 0; i < SAMPLE_ROWS; i++) {
        cover = cover << SAMPLE_COLUMNS |
                (samplesFrom(band->first[i] - left) & ~samplesFrom(band->end[i] - left));
    }
    return cover;
}

// A much smaller body stays in sight before a large one. Among equals, the greater cover wins.
static bool takesOver(const Tile *tile, const Body *body, Cover cover) {
    if (!tile->body) return true;
    if (tile->specks > 0) return false;
    double ratio = bodyOuterRadius(body) / bodyOuterRadius(tile->body);
    if (ratio < 0.5 || ratio > 2) return ratio < 1;
    return coverCount(cover) >= coverCount(tile->cover);
}

static bool addRow(Canvas *canvas, const Body *body, const Figure *figure, int row) {
    Rect area = canvas->area;
    int first = cellOf(greater(figure->place.x - figure->reach.x, area.column));
    int last = cellOf(lesser(figure->place.x + figure->reach.x, area.column + area.columns - 1));
    Spot centre = spotOf(figure->place);
    Band band = bandAt(figure, row);
    bool shown = false;
    for (int column = first; column <= last; column++) {
        Cover cover = coverAt(&band, column);
        if (cover != COVER_FULL && !coverShows(cover, canvas->glyphs)) {
            if (column != centre.column || row != centre.row) continue;
            cover |= coverOfDot(figure->place);
        }
        Tile *tile = canvasTile(canvas, (Spot){column, row});
        if (takesOver(tile, body, cover)) {
            tile->body = body;
            tile->cover = cover;
        }
        tile->coverOfAll |= cover;
        shown = true;
    }
    return shown;
}

static bool addSpeck(Canvas *canvas, const Body *body, Vec place) {
    Tile *tile = canvasTile(canvas, spotOf(place));
    if (!tile) return false;
    // A free body is of more interest than the pivot that it passes.
    if (tile->specks == 0 || !body->fixed) {
        tile->body = body;
        tile->cover = coverOfDot(place);
    }
    tile->coverOfAll |= coverOfDot(place);
    tile->specks++;
    return true;
}

bool canvasAdd(Canvas *canvas, const Body *body) {
    Vec place = cameraPlace(canvas->camera, body->position);
    if (canvasIsSpeck(canvas, body)) return addSpeck(canvas, body, place);
    Figure figure = figureOf(canvas, body, place);
    Rect area = canvas->area;
    if (place.x + figure.reach.x < area.column) return false;
    if (place.x - figure.reach.x > area.column + area.columns) return false;
    int first = cellOf(greater(place.y - figure.reach.y / 2, area.row));
    int last = cellOf(lesser(place.y + figure.reach.y / 2, area.row + area.rows - 1));
    bool shown = false;
    for (int row = first; row <= last; row++) {
        shown |= addRow(canvas, body, &figure, row);
    }
    return shown;
}

Tile *canvasTile(const Canvas *canvas, Spot spot) {
    Rect area = canvas->area;
    if (!rectContains(area, spot.column, spot.row)) return NULL;
    return &canvas->tiles[(spot.row - area.row) * area.columns + spot.column - area.column];
}

bool canvasIsSpeck(const Canvas *canvas, const Body *body) {
    double width =
        body->shape == SHAPE_BALL ? 2 * body->radius : greater(body->width, body->height);
    return width * canvas->camera->scale.x < SPECK_WIDTH[canvas->glyphs];
}
