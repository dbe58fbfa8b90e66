#include "race.h"

#ifdef WITH_CHIPMUNK
#include <chipmunk/chipmunk.h>

typedef struct Run {
    cpSpace *space;
    size_t count;
    cpShape **shapes; // the balls, then the four sides
} Run;

// Chipmunk multiplies the two sides' coefficients.
static cpShape *addShape(cpSpace *space, cpShape *shape, const Course *course) {
    cpShapeSetElasticity(shape, sqrt(course->bounce));
    cpShapeSetFriction(shape, sqrt(course->friction));
    return cpSpaceAddShape(space, shape);
}

static void *start(const Course *course) {
    Run *run = allocated(malloc(sizeof *run));
    *run =
        (Run){cpSpaceNew(), course->count, allocated(calloc(course->count + 4, sizeof(cpShape *)))};
    cpSpaceSetGravity(run->space, cpv(0, -course->gravity));
    for (size_t i = 0; i < course->count; i++) {
        cpBody *body = cpSpaceAddBody(run->space, cpBodyNew(1, BALL_RADIUS * BALL_RADIUS / 2));
        Ball ball = course->balls[i];
        cpBodySetPosition(body, cpv(ball.position.x, ball.position.y));
        cpBodySetVelocity(body, cpv(ball.velocity.x, ball.velocity.y));
        run->shapes[i] = addShape(run->space, cpCircleShapeNew(body, BALL_RADIUS, cpvzero), course);
    }
    // Thick sides, set back by their thickness, so that no ball is pressed through.
    for (int side = 0; side < 4; side++) {
        Vec from = courseCorner(course, side);
        Vec to = courseCorner(course, side + 1);
        Vec out = vecScale(vecPerp(vecSub(from, to)), 1 / vecLength(vecSub(from, to)));
        cpShape *wall =
            cpSegmentShapeNew(cpSpaceGetStaticBody(run->space), cpv(from.x + out.x, from.y + out.y),
                              cpv(to.x + out.x, to.y + out.y), 1);
        run->shapes[course->count + (size_t)side] = addShape(run->space, wall, course);
    }
    return run;
}

static void tick(void *state) {
    for (int i = 0; i < PEER_STEPS; i++)
        cpSpaceStep(((Run *)state)->space, 1.0 / PEER_RATE);
}

static Ball ball(const void *state, size_t index) {
    const cpBody *body = cpShapeGetBody(((const Run *)state)->shapes[index]);
    cpVect position = cpBodyGetPosition(body);
    cpVect velocity = cpBodyGetVelocity(body);
    return (Ball){{position.x, position.y}, {velocity.x, velocity.y}};
}

static void end(void *state) {
    Run *run = state;
    cpSpaceFree(run->space);
    for (size_t i = 0; i < run->count + 4; i++) {
        if (i < run->count) cpBodyFree(cpShapeGetBody(run->shapes[i]));
        cpShapeFree(run->shapes[i]);
    }
    free(run->shapes);
    free(run);
}

const Runner CHIPMUNK_RUNNER = {"Chipmunk", start, tick, ball, NULL, end};
#else
const Runner CHIPMUNK_RUNNER = {.name = "Chipmunk"};
#endif
