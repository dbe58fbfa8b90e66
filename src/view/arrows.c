#include <stdio.h>

#include "view/numbers.h"
#include "view/overlays.h"

// With more bodies than this, only the subject has arrows.
enum { MOST_ARROWED = 12, MOST_LABELLED = 4 };

// An arrow shows where its vector alone would take the body in this much play.
#define LOOK_AHEAD_SECONDS 0.5
#define SHORTEST_COLUMNS 2.5

typedef struct Quiver {
    const Drawing *drawing;
    const Body *body;
    ArrowLabels *labels; // NULL for none
    double ahead;        // in the scene's unit of time
} Quiver;

// Long arrows are squeezed, so that they stay in the picture and a longer one still means more.
static void drawArrow(const Quiver *quiver, const char *name, Vec vector, Dimension dimension,
                      Color color) {
    const Drawing *drawing = quiver->drawing;
    const Body *body = quiver->body;
    double size = vecLength(vector);
    double travel = size * quiver->ahead;
    if (dimension != DIMENSION_SPEED) travel *= quiver->ahead;
    if (dimension == DIMENSION_FORCE) travel /= body->mass;
    double columns = travel * drawing->camera.scale.x;
    if (!isfinite(columns) || columns < 1e-9) return;
    double longest = 0.6 * lesser(drawing->camera.area.rows, drawing->camera.area.columns / 2.0);
    columns = SHORTEST_COLUMNS + longest * columns / (longest + columns);
    double length = bodyInnerRadius(body) + columns / drawing->camera.scale.x;
    Vec tip = drawingPlace(drawing, vecAddScaled(body->position, vector, length / size));
    Pen pen = penStyled(&drawing->pen, color, 0);
    penArrow(&pen, drawingPlace(drawing, body->position), tip);

    ArrowLabels *labels = quiver->labels;
    if (!labels || labels->count == MAX_ARROWS) return;
    labels->items[labels->count].tip = rectNearest(pen.area, spotOf(tip));
    labels->items[labels->count].color = color;
    snprintf(labels->items[labels->count].text, sizeof labels->items[0].text, "%s %s %s", name,
             numberShort(size, 3).text, dimensionUnit(dimension, drawing->world->settings.units));
    labels->count++;
}

static void drawForces(const Quiver *quiver, const StepRecord *record) {
    const World *world = quiver->drawing->world;
    for (int i = 0; i < record->forceCount; i++) {
        drawArrow(quiver, forceName(world, &record->forces[i]), record->forces[i].force,
                  DIMENSION_FORCE, COLOR_OF_RED);
    }
    for (int i = 0; i < record->contactCount; i++) {
        const ContactRecord *contact = &record->contacts[i];
        drawArrow(quiver, worldName(world, contact->other),
                  vecScale(contact->impulse, 1 / record->dt), DIMENSION_FORCE, COLOR_OF_RED);
    }
}

static bool wants(const Look *look, Vectors vectors) {
    return look->arrows == vectors || look->arrows == VECTORS_ALL;
}

// Accelerations and forces are those of the step that made this frame, contacts included.
static bool drawQuiver(const Quiver *quiver, Timeline *timeline, Error *error) {
    const Look *look = quiver->drawing->look;
    const StepRecord *record = NULL;
    if (look->arrows != VECTORS_VELOCITY) {
        error->kind = ERROR_NONE;
        record = timelineRecord(timeline, quiver->body->id, error);
        if (error->kind == ERROR_MEMORY) return false;
    }
    if (wants(look, VECTORS_VELOCITY)) {
        drawArrow(quiver, "v", quiver->body->velocity, DIMENSION_SPEED, COLOR_OF_GREEN);
    }
    if (record && wants(look, VECTORS_ACCELERATION)) {
        Vec change = vecSub(record->after.velocity, record->before.velocity);
        drawArrow(quiver, "a", vecScale(change, 1 / record->dt), DIMENSION_ACCELERATION,
                  COLOR_OF_PURPLE);
    }
    if (record && wants(look, VECTORS_FORCE)) drawForces(quiver, record);
    return true;
}

bool arrowsDraw(const Drawing *drawing, Timeline *timeline, ArrowLabels *labels, Error *error) {
    const Look *look = drawing->look;
    const World *world = drawing->world;
    labels->count = 0;
    const Body *subject = look->arrows == VECTORS_NONE ? NULL : lookSubject(look, world);
    if (!subject) return true;
    double seconds = LOOK_AHEAD_SECONDS * world->settings.playback;
    Quiver quiver = {drawing, subject, labels, seconds / settingsSecondsPerUnit(&world->settings)};
    if (!drawQuiver(&quiver, timeline, error)) return false;
    bool alone = look->arrows == VECTORS_ALL || lookSelected(look, world);
    if (alone || world->bodies.count > MOST_ARROWED) return true;
    if (world->bodies.count > MOST_LABELLED) quiver.labels = NULL;
    for (size_t i = 0; i < world->bodies.count; i++) {
        quiver.body = &world->bodies.items[i];
        if (quiver.body == subject || quiver.body->fixed) continue;
        if (!drawQuiver(&quiver, timeline, error)) return false;
    }
    return true;
}

void arrowsLabel(const Drawing *drawing, const ArrowLabels *labels) {
    for (int i = 0; i < labels->count; i++) {
        Pen pen = penStyled(&drawing->pen, labels->items[i].color, 0);
        Spot tip = labels->items[i].tip;
        penLabel(&pen, (Rect){tip.column, tip.row, 1, 1}, labels->items[i].text);
    }
}
