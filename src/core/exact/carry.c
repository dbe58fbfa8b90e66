#include "core/exact/carry.h"

bool tieLinks(Cluster *cluster) {
    Arena *arena = cluster->arena;
    bool fit = true;
    const World *world = arena->tick->world;
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        Contact ends = {.a = arenaIndex(arena, link->from), .b = arenaIndex(arena, link->to)};
        const Mover *a = &arena->movers.items[ends.a];
        const Mover *b = &arena->movers.items[ends.b];
        if (!linkActs(link, a, b) || a->crowded || b->crowded) continue;
        tiesAdd(cluster->ties, arena, (Tie){.contact = ends, .link = link});
        double error = vecLength(vecSub(b->position, a->position)) - link->length;
        fit &= link->kind != LINK_ROD || fabs(error) <= rodSlack(link);
    }
    return fit;
}

static bool canMeet(const Arena *arena, Index a, Index b) {
    const Mover *first = &arena->movers.items[a];
    const Mover *second = &arena->movers.items[b];
    if (first->crowded || second->crowded ||
        (first->role == ROLE_STILL && second->role == ROLE_STILL))
        return false;
    if (b >= arena->firstEdge) return arenaEdgeStops(arena, first, (int)(b - arena->firstEdge));
    return b >= arena->bodyCount ||
           (first->collide && second->collide && !arenaRodJoins(arena, a, b));
}

static void tieContact(Cluster *cluster, const ContactMemory *memory) {
    Arena *arena = cluster->arena;
    Index a = arenaIndex(arena, memory->a);
    Index b = arenaIndex(arena, memory->b);
    if (a == NO_INDEX || b == NO_INDEX || !canMeet(arena, a, b)) return;
    Party first = clusterParty(cluster, a);
    Party second = clusterParty(cluster, b);
    double dt = arena->tick->dt;
    double skin = skinOf(first.mover, second.mover, dt);
    Manifold manifold = manifoldOf(&first, &second, skin);
    if ((int)memory->feature >= manifold.count) return;
    const Contact *contact = &manifold.contacts[memory->feature];
    Gap gap = contactGap(contact, &first, &second);
    if (fabs(gap.distance) > 2 * skin || fabs(gap.rate) * dt > skin ||
        tiesHold(cluster->ties, arena, contact, &gap, &first, &second))
        return;
    tiesAdd(cluster->ties, arena,
            (Tie){.contact = *contact,
                  .normal = memory->normal,
                  .tangent = memory->tangent,
                  .joinedAt = -1});
}

void tieRemembered(Cluster *cluster) {
    const World *world = cluster->arena->tick->world;
    for (size_t i = 0; i < world->contacts.count; i++)
        tieContact(cluster, &world->contacts.items[i]);
}

// Which of the pair's contacts a tie is: the nearer one.
static uint32_t featureOf(const Tie *tie, const Party *a, const Party *b) {
    Manifold manifold = manifoldOf(a, b, tie->skin);
    if (manifold.count < 2) return 0;
    Gap held = contactGap(&tie->contact, a, b);
    Vec arm = tie->contact.a == a->index ? held.armA : held.armB;
    double misses[2];
    for (int i = 0; i < 2; i++) {
        Gap gap = contactGap(&manifold.contacts[i], a, b);
        misses[i] =
            vecLength(vecSub(manifold.contacts[i].a == a->index ? gap.armA : gap.armB, arm));
    }
    return misses[1] < misses[0];
}

void rememberTies(const Cluster *cluster) {
    const Arena *arena = cluster->arena;
    World *world = arena->tick->world;
    for (size_t i = 0; i < cluster->ties->all.count; i++) {
        const Tie *tie = &cluster->ties->all.items[i];
        if (tie->cut || tie->link || !(tie->normal > 0)) continue;
        const Contact *contact = &tie->contact;
        Party a = clusterParty(cluster, contact->a < contact->b ? contact->a : contact->b);
        Party b = clusterParty(cluster, contact->a < contact->b ? contact->b : contact->a);
        ContactMemory memory = {arenaId(arena, a.index), arenaId(arena, b.index),
                                featureOf(tie, &a, &b), toFloat(tie->normal),
                                toFloat(tie->tangent)};
        tickAllocated(arena->tick, listPush(&world->contacts, memory));
    }
}
