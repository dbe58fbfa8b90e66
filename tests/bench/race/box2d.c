#include "race.h"

#ifdef WITH_BOX2D
#include <box2d/box2d.h>

enum { SUBSTEPS = 4 }; // Box2D's recommended number

typedef struct Run {
    b2WorldId world;
    b2BodyId *bodies;
} Run;

static b2Vec2 narrowed(Vec vector) {
    return (b2Vec2){(float)vector.x, (float)vector.y};
}

static void *start(const Course *course) {
    b2WorldDef rules = b2DefaultWorldDef();
    rules.gravity = narrowed((Vec){0, -course->gravity});
    rules.enableSleep = false;
    Run *run = allocated(malloc(sizeof *run));
    *run = (Run){b2CreateWorld(&rules), allocated(calloc(course->count, sizeof(b2BodyId)))};
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.density = (float)(1 / (B2_PI * BALL_RADIUS * BALL_RADIUS));
    surface.material.restitution = (float)course->bounce;
    surface.material.friction = (float)course->friction;
    b2BodyDef body = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(run->world, &body);
    for (int side = 0; side < 4; side++) {
        b2Segment wall = {narrowed(courseCorner(course, side)),
                          narrowed(courseCorner(course, side + 1))};
        b2CreateSegmentShape(ground, &surface, &wall);
    }
    body.type = b2_dynamicBody;
    for (size_t i = 0; i < course->count; i++) {
        body.position = narrowed(course->balls[i].position);
        body.linearVelocity = narrowed(course->balls[i].velocity);
        run->bodies[i] = b2CreateBody(run->world, &body);
        b2CreateCircleShape(run->bodies[i], &surface, &(b2Circle){.radius = (float)BALL_RADIUS});
    }
    return run;
}

static void tick(void *state) {
    for (int i = 0; i < PEER_STEPS; i++)
        b2World_Step(((Run *)state)->world, 1.0F / PEER_RATE, SUBSTEPS);
}

static Ball ball(const void *state, size_t index) {
    b2BodyId body = ((const Run *)state)->bodies[index];
    b2Vec2 position = b2Body_GetPosition(body);
    b2Vec2 velocity = b2Body_GetLinearVelocity(body);
    return (Ball){{position.x, position.y}, {velocity.x, velocity.y}};
}

static void end(void *state) {
    Run *run = state;
    b2DestroyWorld(run->world);
    free(run->bodies);
    free(run);
}

const Runner BOX2D_RUNNER = {"Box2D 3", start, tick, ball, NULL, end};
#else
const Runner BOX2D_RUNNER = {.name = "Box2D 3"};
#endif
