// After a crowd's tick: which bodies form a heap, whether it rests, and what to remember of it.
#include "core/accounts.h"
#include "core/crowd.h"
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
    double perTime = 1 / crowd->h;
    double worst = 0;
    for (size_t i = 0; i < batches->labels.count; i++) {
        const Batch *batch = &batches->all.items[i / LANES];
        size_t lane = i % LANES;
        double pushed = batch->pushed[lane];
        if (!(pushed > 0)) continue;
        const Label *label = &batches->labels.items[i];
        world->contacts.items[world->contacts.count++] = (ContactMemory){
            arenaId(arena, label->pair.a), arenaId(arena, label->pair.b), label->feature,
            rememberedForce(pushed * perTime), rememberedForce(batch->rubbed[lane] * perTime)};
        if (batch->a[lane] == crowd->heaps.count || batch->b[lane] == crowd->heaps.count) continue;
        crowdJoinHeaps(crowd, batch->a[lane], batch->b[lane]);
        double size = lesser(moverSize(&arena->movers.items[label->pair.a]),
                             moverSize(&arena->movers.items[label->pair.b]));
        if (pushed > worst * batch->normalMass[lane] * size)
            worst = pushed / (batch->normalMass[lane] * size);
    }
    return worst * crowd->h / (CONTACT_PACE * CONTACT_PACE);
}

// Giving goes as 1 / substeps^2. The count is left alone within a band, since each change of
// stiffness shakes the heap.
static uint32_t nextSubsteps(uint32_t substeps, double give) {
    if (give > MOST_GIVE) return (uint32_t)ceil(substeps * lesser(sqrt(give / MOST_GIVE), 1.25));
    return give < LEAST_GIVE ? substeps - 1 : substeps;
}

void crowdSettle(Crowd *crowd) {
    Tick *tick = crowd->arena->tick;
    const Index *members = crowd->nearby->members.items;
    tick->world->substeps = nextSubsteps(crowd->substeps, rememberContacts(crowd));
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
            body->asleep &= bodyFollowsRecipe(body, &tick->world->settings);
            continue;
        }
        tick->ledger.heat += bodyKinetic(body);
        body->velocity = (Vec){0, 0};
        body->spin = 0;
        restBegin(tick, body);
    }
}
