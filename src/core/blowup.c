#include "core/blowup.h"

#include "core/forces.h"

// Squares and products with a mass stay finite below this.
static const double LARGEST = 1e60;
// An unstable step is called off once one tick takes a body this many times across the world.
static const double RUNAWAY = 1e4;

static const Link *stiffestSpring(const World *world, const Body *body) {
    const Link *stiffest = NULL;
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        if (link->kind == LINK_SPRING && (link->from == body->id || link->to == body->id) &&
            (!stiffest || link->stiffness > stiffest->stiffness))
            stiffest = link;
    }
    return stiffest;
}

// Written so that NaN fails it.
static bool inRange(const Body *body) {
    return fabs(body->position.x) + fabs(body->position.y) + fabs(body->velocity.x) +
               fabs(body->velocity.y) + fabs(body->angle) + fabs(body->spin) <
           LARGEST;
}

static bool checkBody(const Tick *tick, size_t index, Error *error) {
    const World *world = tick->world;
    const Settings *settings = &world->settings;
    const Body *body = &world->bodies.items[index];
    long long frame = world->clock.frame + 1;
    if (tick->departures && bodyFollowsRecipe(body, settings)) {
        double speed = vecLength(body->velocity);
        double span = settings->width + settings->height;
        bool runaway = !(speed * tick->dt < RUNAWAY * span) &&
                       !(speed <= vecLength(tick->departures[index].velocity));
        const Link *spring = runaway ? stiffestSpring(world, body) : NULL;
        const char *integrator = INTEGRATOR_WORDS[bodyIntegrator(body, settings)];
        const char *cure = "raise the rate, or use integrator=accurate";
        if (spring && !(speed * tick->dt < RUNAWAY * spring->length))
            return errorSet(error, ERROR_BLOW_UP,
                            "%s blew up at frame %lld: spring %s is too stiff for %s, so each "
                            "step overshoots more; %s",
                            body->name, frame, spring->name, integrator, cure);
        if (runaway && bodyHasDrag(body) &&
            !(vecDot(body->velocity, tick->departures[index].velocity) > 0 && inRange(body) &&
              speed < 2 * vecLength(tick->departures[index].velocity)))
            return errorSet(error, ERROR_BLOW_UP,
                            "%s blew up at frame %lld: its drag is too strong for %s, so each "
                            "step overshoots more; %s",
                            body->name, frame, integrator, cure);
    }
    return inRange(body) ||
           errorSet(error, ERROR_BLOW_UP,
                    "%s blew up at frame %lld: its position or speed passed 1e60; weaken the "
                    "forces on it",
                    body->name, frame);
}

bool blowUpCheck(const Tick *tick, Error *error) {
    for (size_t i = 0; i < tick->world->bodies.count; i++)
        if (!checkBody(tick, i, error)) return false;
    return true;
}
