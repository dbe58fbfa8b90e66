#include "core/solve/crowd/islands.h"

#include "core/accounts.h"
#include "core/forces/laws.h"
#include "core/rest.h"
#include "core/solve/handover.h"

bool islandsBegin(Islands *islands, uint32_t count) {
    if (!listResize(islands, count)) return false;
    for (Index i = 0; i < count; i++)
        islands->items[i] = (CrowdIsland){.parent = i, .size = 1};
    return true;
}

static CrowdIsland *islandOf(const Islands *all, Index slot) {
    CrowdIsland *islands = all->items;
    while (islands[slot].parent != slot)
        slot = islands[slot].parent = islands[islands[slot].parent].parent;
    return &islands[slot];
}

void islandsJoin(Islands *islands, uint32_t slotA, uint32_t slotB) {
    if (slotA >= islands->count || slotB >= islands->count) {
        uint32_t slot = slotA < slotB ? slotA : slotB;
        if (slot < islands->count) islandOf(islands, slot)->held = true;
        return;
    }
    CrowdIsland *a = islandOf(islands, slotA);
    CrowdIsland *b = islandOf(islands, slotB);
    if (a == b) return;
    CrowdIsland *larger = a->size < b->size ? b : a;
    CrowdIsland *smaller = a->size < b->size ? a : b;
    smaller->parent = larger->parent;
    larger->size += smaller->size;
    larger->held |= smaller->held;
}

// There is room for two more. Both ends of a face share its friction as they do its push.
static void rememberLane(const Batches *batches, size_t batch, size_t lane) {
    const Arena *arena = batches->slots->arena;
    World *world = arena->tick->world;
    const Batch *c = &batches->all.items[batch];
    const Points *second = batchesSecond(batches, batch);
    LaneLabel label = batchesLabel(batches, batch * LANES + lane);
    double unit = batches->slots->scale.force;
    const float pushes[] = {c->first.force[lane], second ? second->force[lane] : 0};
    double rub = c->tangentForce[lane] * unit / (pushes[0] + pushes[1]);
    Id a = slotsIdOf(batches->slots, label.pair.a);
    Id b = slotsIdOf(batches->slots, label.pair.b);
    for (uint32_t i = 0; i <= (second != NULL); i++) {
        world->contacts.items[world->contacts.count] = (ContactMemory){
            a, b, label.feature + i, toFloat(pushes[i] * unit), toFloat(pushes[i] * rub)};
        world->contacts.count += pushes[i] > 0;
    }
}

static bool rememberContacts(Islands *islands, const Batches *batches) {
    World *world = batches->slots->arena->tick->world;
    for (size_t i = 0; i < batches->all.count; i++) {
        if (!listReserve(&world->contacts, world->contacts.count + BATCH_POINTS)) return false;
        for (unsigned pressed = batchesPressed(batches, i); pressed != 0; pressed &= pressed - 1) {
            size_t lane = (size_t)__builtin_ctz(pressed);
            rememberLane(batches, i, lane);
            uint32_t a = batches->all.items[i].a[lane];
            uint32_t b = batches->all.items[i].b[lane];
            if (a >= islands->count || b >= islands->count)
                islands->items[a < b ? a : b].grounded = true;
            islandsJoin(islands, a, b);
        }
    }
    return true;
}

void islandsJoinLinked(Islands *islands, const Linkage *linkage) {
    for (size_t i = 0; i < linkage->web.links.count; i++)
        islandsJoin(islands, linkage->web.links.items[i].ends[0],
                    linkage->web.links.items[i].ends[1]);
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdLink *held = &linkage->links.items[i];
        for (int a = 0; a < held->endCount; a++)
            for (int b = 0; b < a; b++)
                islandsJoin(islands, slotOfMover(linkage->slots, held->ends[a]),
                            slotOfMover(linkage->slots, held->ends[b]));
    }
}

// With no rolling resistance, a ball under an arch of the island would creep along the floor for
// minutes. One that is slower than a fiftieth of its size a tick is braked.
static void brakeCreeping(Tick *tick, Body *body) {
    bool pushed =
        !vecIsZero(body->force) || !vecIsZero(body->push) || bodyForcesVary(tick->world, body);
    if (pushed || body->shape != SHAPE_BALL) return;
    if (vecLength(body->velocity) * tick->dt > 0.02 * bodyInnerRadius(body)) return;
    double kinetic = bodyKinetic(body);
    body->velocity = vecScale(body->velocity, 0.8);
    body->spin *= 0.8;
    tick->ledger.heat += kinetic - bodyKinetic(body);
}

static bool isMachine(const CrowdIsland *island) {
    return island->linked && handOverIsMachine(island->size);
}

static void markLinked(const Islands *islands, const Linkage *linkage) {
    for (size_t i = 0; i < linkage->system.nodes.count; i++)
        islandOf(islands, linkage->system.nodes.items[i].slot)->linked = true;
}

static void countParts(const Islands *islands, const Batches *batches, const Linkage *linkage) {
    for (size_t i = 0; i < batches->all.count; i++)
        for (unsigned pressed = batchesPressed(batches, i); pressed != 0; pressed &= pressed - 1) {
            uint32_t a = batches->all.items[i].a[__builtin_ctz(pressed)];
            uint32_t b = batches->all.items[i].b[__builtin_ctz(pressed)];
            if (a < islands->count || b < islands->count)
                islandOf(islands, a < b ? a : b)->contacts++;
        }
    for (size_t i = 0; i < linkage->links.count; i++) {
        const CrowdLink *held = &linkage->links.items[i];
        for (int end = 0; end < held->endCount; end++) {
            uint32_t slot = slotOfMover(linkage->slots, held->ends[end]);
            if (slot >= islands->count) continue;
            islandOf(islands, slot)->links++;
            break;
        }
    }
}

// A chain that has calmed down. What has a loop may be nearly jammed, and is then far cheaper here.
static bool mayReturn(const CrowdIsland *island, const Linkage *linkage) {
    return 2 * island->links > island->size && island->links <= island->size &&
           handOverReleases(island->contacts, linkage->whirl);
}

void islandsSettle(Islands *islands, const Batches *batches, const Linkage *linkage) {
    const Slots *slots = batches->slots;
    Tick *tick = slots->arena->tick;
    tickAllocated(tick, linkageRemember(linkage) && rememberContacts(islands, batches));
    for (Index slot = 0; slot < slots->count; slot++) {
        Body *body = slotsBody(slots, slot);
        if (bodyIsTextbook(body, &tick->world->settings) || !restHasLasted(tick, body))
            islandOf(islands, slot)->restless = true;
        else if (bodyForcesVary(tick->world, body))
            islandOf(islands, slot)->held = true;
    }
    // However slowly it drifts, an island that nothing holds keeps its momentum.
    for (Index slot = 0; slot < slots->count; slot++) {
        CrowdIsland *island = islandOf(islands, slot);
        const Body *body = slotsBody(slots, slot);
        if (!island->held && !island->restless &&
            (slots->attracting || !vecIsZero(body->velocity) || body->spin != 0))
            island->restless = true;
    }
    // A machine that is let go is soon back, and with so many joints a second try misses the frame.
    if (handOverForSize((IslandSize){.jointRows = linkage->readings.count}) != HAND_OVER_NONE)
        markLinked(islands, linkage);
    else if (linkage->links.count > 0 && linkage->web.links.count == 0)
        countParts(islands, batches, linkage);
    for (Index slot = 0; slot < slots->count; slot++) {
        Body *body = slotsBody(slots, slot);
        const CrowdIsland *island = islandOf(islands, slot);
        body->crowded = (handOverKeeps(island->size) && !mayReturn(island, linkage)) ||
                        !island->restless || isMachine(island);
        if (island->restless) {
            if (!body->crowded && islands->items[slot].grounded) brakeCreeping(tick, body);
            body->asleep &= bodyIsTextbook(body, &tick->world->settings);
            continue;
        }
        tick->ledger.heat += bodyKinetic(body);
        body->velocity = (Vec){0, 0};
        body->spin = 0;
        restBegin(tick, body);
    }
}
