#include "core/engine.h"

#include "core/forces.h"

struct Engine {
    int unused;
};

Engine *engineNew(void) {
    return calloc(1, sizeof(Engine));
}

void engineFree(Engine *engine) {
    free(engine);
}

size_t engineBytes(const Engine *engine) {
    return sizeof *engine;
}

// Free flight under steady forces; contacts are not yet found.
void engineStep(Engine *engine, Tick *tick) {
    (void)engine;
    double t = tick->stopAt;
    for (size_t i = 0; i < tick->world->bodies.count; i++) {
        Body *body = &tick->world->bodies.items[i];
        if (body->fixed || bodyFollowsRecipe(body, &tick->world->settings)) continue;
        Vec a = steadyAcceleration(body, &tick->world->settings);
        body->position =
            vecAddScaled(vecAddScaled(body->position, body->velocity, t), a, t * t / 2);
        body->velocity = vecAddScaled(body->velocity, a, t);
    }
}

bool engineSupports(const World *world, const Body *body) {
    EdgeLine floor = settingsEdgeLine(&world->settings, SIDE_BOTTOM);
    return vecDot(floor.normal, body->position) - floor.offset <= bodyHalfExtent(body).y;
}
