// Whether a body stands on something.
#include "core/engine/contact.h"
#include "core/engine/engine.h"
#include "core/engine/path.h"

static bool holdsUp(const Party *body, Mover other, double up) {
    Party party = {1, &other, moverMotion(&other)};
    double near = 0.01 * moverSize(body->mover);
    Manifold manifold = manifoldOf(body, &party, near / 4);
    for (int i = 0; i < manifold.count; i++) {
        Gap gap = contactGap(&manifold.contacts[i], body, &party);
        double lift = up * gap.normal.y * (manifold.contacts[i].b == body->index ? 1 : -1);
        if (gap.distance <= near && lift >= 0.5) return true;
    }
    return false;
}

bool engineSupports(const World *world, const Body *body) {
    const Settings *settings = &world->settings;
    double up = -settingsDown(settings);
    Mover mover = moverOfBody(body, settings);
    Party party = {0, &mover, moverMotion(&mover)};
    Edge floor = (Edge)settings->edges[SIDE_BOTTOM];
    if (floor != EDGE_OPEN && floor != EDGE_WRAP &&
        holdsUp(&party, moverOfEdge(settings, SIDE_BOTTOM), up))
        return true;
    for (size_t i = 0; i < world->walls.count; i++)
        if (holdsUp(&party, moverOfWall(&world->walls.items[i]), up)) return true;
    for (size_t i = 0; body->collide && i < world->bodies.count; i++) {
        const Body *other = &world->bodies.items[i];
        if (other != body && other->collide && holdsUp(&party, moverOfBody(other, settings), up))
            return true;
    }
    return false;
}
