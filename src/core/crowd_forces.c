// Forces in a crowd, other than its contacts. Drag and springs are integrated implicitly, so no
// strength of theirs can make a substep unstable.
#include "core/crowd.h"
#include "core/forces.h"

// Taken once a tick, where the bodies will be in the middle of it.
static void addAttraction(const Crowd *crowd) {
    const Arena *arena = crowd->arena;
    Mover *movers = arena->movers.items;
    double half = arena->tick->dt / 2;
    for (Index a = 0; a < arena->bodyCount; a++) {
        Vec place = vecAddScaled(movers[a].position, movers[a].velocity, half);
        for (Index b = 0; b < a; b++) {
            Vec apart = vecSub(vecAddScaled(movers[b].position, movers[b].velocity, half), place);
            Vec force = attractionForce(&arena->tick->world->settings, arenaBody(arena, a),
                                        arenaBody(arena, b), apart);
            if (movers[a].role == ROLE_ACCURATE)
                movers[a].acceleration =
                    vecAddScaled(movers[a].acceleration, force, movers[a].inverseMass);
            if (movers[b].role == ROLE_ACCURATE)
                movers[b].acceleration =
                    vecAddScaled(movers[b].acceleration, force, -movers[b].inverseMass);
        }
    }
}

bool crowdFindForces(Crowd *crowd) {
    const Arena *arena = crowd->arena;
    const World *world = arena->tick->world;
    Mover *movers = arena->movers.items;
    crowd->dragged.count = crowd->strands.count = 0;
    for (Index slot = 0; slot < crowd->nearby->members.count; slot++) {
        Mover *mover = &movers[crowd->nearby->members.items[slot]];
        const Body *body = arenaBody(arena, crowd->nearby->members.items[slot]);
        mover->acceleration = steadyAcceleration(body, &world->settings);
        if (mover->role == ROLE_LINE) {
            // A crowd can only bear a line's weight if it comes on over the tick, not all at once.
            mover->velocity = vecAddScaled(body->velocity, mover->acceleration, -arena->tick->dt);
            mover->leaning = true;
        } else if ((bodyHasDrag(body) || body->damping != 0) && !listPush(&crowd->dragged, slot)) {
            return false;
        }
    }
    if (world->settings.attraction != 0) addAttraction(crowd);
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        Strand strand = {link, arenaIndex(arena, link->from), arenaIndex(arena, link->to), 0};
        const Mover *a = &movers[strand.a];
        const Mover *b = &movers[strand.b];
        if ((!a->crowded && !b->crowded) || !linkActs(link, a, b)) continue;
        if (!listPush(&crowd->strands, strand)) return false;
        crowdJoinHeaps(crowd, a->slot, b->slot);
    }
    return true;
}

// Changes a speed in a way that the contacts will not take for their own.
static void nudge(Slot *slot, double x, double y, double turn) {
    Lanes change = {x, y, turn, 0};
    slot->speed += change;
    slot->sent += change;
}

// v = v / (1 + k h)
static void applyDrag(Crowd *crowd, Index index) {
    Slot *slot = &crowd->slots.items[index];
    const Body *body = arenaBody(crowd->arena, crowd->nearby->members.items[index]);
    Vec v = {slot->speed[0], slot->speed[1]};
    double damping = dampingRate(body, &crowd->arena->tick->world->settings);
    double rate = damping + (body->linearDrag + body->quadraticDrag * vecLength(v)) / body->mass;
    double loss = 1 / (1 + rate * crowd->h) - 1;
    nudge(slot, v.x * loss, v.y * loss, slot->speed[2] * (1 / (1 + damping * crowd->h) - 1));
}

static Slot *slotOf(const Crowd *crowd, Index mover) {
    Index slot = crowd->arena->movers.items[mover].slot;
    return &crowd->slots.items[slot == NO_INDEX ? crowd->slots.count - 1 : slot];
}

// With `again`, gives the last substep's impulse again; else corrects it. For a spring
// J = -h (k (stretch + h rate) + b rate), and a rod is the limit of that.
static void applyStrand(Crowd *crowd, Strand *strand, bool again) {
    const Link *link = strand->link;
    Slot *a = slotOf(crowd, strand->a);
    Slot *b = slotOf(crowd, strand->b);
    Vec apart = vecSub(crowdPosition(crowd, strand->b), crowdPosition(crowd, strand->a));
    double length = vecLength(apart);
    Vec along = vecDirection(apart, length);
    double change = strand->impulse;
    if (!again) {
        double h = crowd->h;
        double stretch = length - link->length;
        double rate = vecDot(along, (Vec){b->speed[0] - a->speed[0], b->speed[1] - a->speed[1]});
        double yield = a->speed[3] + b->speed[3];
        double resistance = h * (h * link->stiffness + link->linearDrag);
        double mendable = 0.02 * link->length;
        change = link->kind == LINK_ROD
                     ? -(rate + 0.1 * clamped(stretch, -mendable, mendable) / h) / yield
                     : -(strand->impulse + h * link->stiffness * stretch + resistance * rate) /
                           (1 + resistance * yield);
        strand->impulse += change;
    }
    nudge(a, -along.x * change * a->speed[3], -along.y * change * a->speed[3], 0);
    nudge(b, along.x * change * b->speed[3], along.y * change * b->speed[3], 0);
}

void crowdApplyForces(Crowd *crowd) {
    for (size_t i = 0; i < crowd->dragged.count; i++)
        applyDrag(crowd, crowd->dragged.items[i]);
    size_t count = crowd->strands.count;
    Strand *strands = crowd->strands.items;
    for (size_t i = 0; i < count; i++)
        applyStrand(crowd, &strands[i], true);
    for (size_t i = 0; i < count; i++)
        applyStrand(crowd, &strands[i], false);
    for (size_t i = count; i-- > 0;)
        applyStrand(crowd, &strands[i], false);
}

double crowdElasticEnergy(const Crowd *crowd) {
    const Mover *movers = crowd->arena->movers.items;
    double energy = 0;
    for (size_t i = 0; i < crowd->strands.count; i++) {
        const Strand *strand = &crowd->strands.items[i];
        energy += linkEnergy(strand->link,
                             vecSub(movers[strand->b].position, movers[strand->a].position));
    }
    return energy;
}
