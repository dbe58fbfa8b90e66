#include <stdio.h>

#include "core/step.h"
#include "race.h"

typedef struct Run {
    World world;
    Stepper *stepper;
} Run;

static void *start(const Course *course) {
    Settings settings = settingsDefault(UNITS_M_PER_SECOND);
    settings.width = course->width;
    settings.height = course->height;
    settings.gravity = course->gravity;
    settings.sleep = false;
    Run *run = allocated(malloc(sizeof *run));
    *run = (Run){worldEmpty(&settings), allocated(stepperNew())};
    allocated(listReserve(&run->world.bodies, course->count) ? run : NULL);
    Body body = bodyDefault(&settings, SHAPE_BALL);
    body.radius = BALL_RADIUS;
    body.bounce = course->bounce;
    body.friction = course->friction;
    for (size_t i = 0; i < course->count; i++) {
        body.position = course->balls[i].position;
        body.velocity = course->balls[i].velocity;
        allocated(worldAddBody(&run->world, &body, &(Error){0}));
    }
    return run;
}

static void tick(void *state) {
    Run *run = state;
    Error error;
    if (worldStep(&run->world, run->stepper, NULL, &error)) return;
    fprintf(stderr, "race: %s\n", error.message);
    exit(2);
}

static Ball ball(const void *state, size_t index) {
    const Body *body = &((const Run *)state)->world.bodies.items[index];
    return (Ball){body->position, body->velocity};
}

static size_t bytes(const void *state) {
    const Run *run = state;
    return worldBytes(&run->world) + stepperBytes(run->stepper);
}

static void end(void *state) {
    Run *run = state;
    worldFree(&run->world);
    stepperFree(run->stepper);
    free(run);
}

const Runner PLUMMET_RUNNER = {"plummet", start, tick, ball, bytes, end};
