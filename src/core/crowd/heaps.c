// After a crowd's tick: which bodies form a heap, whether it rests, and what to remember of it.
#include "core/accounts.h"
#include "core/crowd/crowd.h"
#include "core/rest.h"

// The bodies of a heap smaller than this go back to the exact half.
enum { SMALLEST_CROWD = 12 };

// The share of a body's size by which the most loaded contact should give: at most, and at least.
static const double MOST_GIVE = 0.085;
static const double LEAST_GIVE = 0.065;

static Heap *heapOf(const Crowd *crowd, Index slot) {
    Heap *heaps = crowd->heaps.items;
    while (heaps[slot].parent != slot)
        slot = heaps[slot].parent = heaps[heaps[slot].parent].parent;
    return &heaps[slot];
}

void crowdJoinHeaps(Crowd *crowd, Index slotA, Index slotB) {
    if (slotA >= crowd->heaps.count || slotB >= crowd->heaps.count) return;
    Heap *a = heapOf(crowd, slotA);
    Heap *b = heapOf(crowd, slotB);
    if (a == b) return;
    Heap *larger = a->size < b->size ? b : a;
    Heap *smaller = a->size < b->size ? a : b;
    smaller->parent = larger->parent;
    larger->size += smaller->size;
}

// Returns how much the most loaded contact gives: F / (m w^2), as a share of the smaller size.
static double rememberContacts(Crowd *crowd) {
    const Arena *arena = crowd->arena;
    const Batches *batches = &crowd->batches;
    World *world = arena->tick->world;
    if (!tickAllocated(arena->tick, listReserve(&world->contacts,
                                                world->contacts.count + batches->labels.count)))
        return 0;
    const Trait *traits = batches->traits.items;
    float worst = 0;
    for (size_t i = 0; i < batches->labels.count; i++) {
        const Batch *batch = &batches->all.items[i / LANES];
        size_t lane = i % LANES;
        float pushed = batch->pushed[lane];
        if (!(pushed > 0)) continue;
        const Label *label = &batches->labels.items[i];
        world->contacts.items[world->contacts.count++] =
            (ContactMemory){arenaId(arena, label->pair.a), arenaId(arena, label->pair.b),
                            label->feature, toFloat(pushed * crowd->scale.force),
                            toFloat(batch->rubbed[lane] * crowd->scale.force)};
        uint32_t a = batch->a[lane];
        uint32_t b = batch->b[lane];
        if (a == crowd->heaps.count || b == crowd->heaps.count) {
            crowd->heaps.items[a < b ? a : b].grounded = true;
            continue;
        }
        crowdJoinHeaps(crowd, a, b);
        float bearing = batch->normalMass[lane] *
                        (traits[a].size < traits[b].size ? traits[a].size : traits[b].size);
        if (pushed > worst * bearing) worst = pushed / bearing;
    }
    return worst / (CONTACT_PACE * CONTACT_PACE);
}

// With no rolling resistance, a ball under an arch of the heap would creep along the floor for
// minutes. One that is slower than a fiftieth of its size a tick is braked.
static void brakeCreeping(Tick *tick, Body *body) {
    if (vecLength(body->velocity) * tick->dt > 0.02 * bodyInnerRadius(body)) return;
    double kinetic = bodyKinetic(body);
    body->velocity = vecScale(body->velocity, 0.8);
    body->spin *= 0.8;
    tick->ledger.heat += kinetic - bodyKinetic(body);
}

// Giving goes as 1 / substeps^2. The count changes slowly, and not at all within a band: a heap
// that grew stiffer whenever it was squeezed would pump itself up like a swing.
static uint32_t nextSubsteps(uint32_t substeps, double give, int64_t frame) {
    if (give > MOST_GIVE) return substeps + 1 + (give > 2 * MOST_GIVE ? substeps / 8 : 0);
    return give < LEAST_GIVE && frame % 4 == 0 ? substeps - 1 : substeps;
}

void crowdSettle(Crowd *crowd) {
    Tick *tick = crowd->arena->tick;
    const Index *members = crowd->nearby->members.items;
    tick->world->substeps =
        nextSubsteps(crowd->scale.substeps, rememberContacts(crowd), tick->world->clock.frame);
    for (Index slot = 0; slot < crowd->heaps.count; slot++) {
        Body *body = arenaBody(crowd->arena, members[slot]);
        if (bodyFollowsRecipe(body, &tick->world->settings) || !restHasLasted(tick, body))
            heapOf(crowd, slot)->restless = true;
    }
    for (Index slot = 0; slot < crowd->heaps.count; slot++) {
        Body *body = arenaBody(crowd->arena, members[slot]);
        const Heap *heap = heapOf(crowd, slot);
        body->crowded = heap->size >= SMALLEST_CROWD || !heap->restless;
        if (heap->restless) {
            if (!body->crowded && crowd->heaps.items[slot].grounded) brakeCreeping(tick, body);
            body->asleep &= bodyFollowsRecipe(body, &tick->world->settings);
            continue;
        }
        tick->ledger.heat += bodyKinetic(body);
        body->velocity = (Vec){0, 0};
        body->spin = 0;
        restBegin(tick, body);
    }
}
