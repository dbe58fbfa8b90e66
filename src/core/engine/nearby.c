#include "core/engine/nearby.h"

#include "core/engine/path.h"

// A body cannot be near more than PEERS others of about its size, or a cell hold more than
// PER_CELL, unless they lie on top of each other. Then parting some of them is work enough for one
// tick.
enum { PEERS = 14, PER_CELL = 16 };

bool nearbyEnlist(Nearby *nearby, Arena *arena, bool onlyCrowded) {
    nearby->members.count = 0;
    for (Index i = 0; i < arena->bodyCount; i++) {
        Mover *mover = &arena->movers.items[i];
        if (mover->role == ROLE_STILL || (onlyCrowded && !mover->crowded)) continue;
        if (!tickAllocated(arena->tick, listPush(&nearby->members, i))) return false;
        mover->slot = (Index)nearby->members.count - 1;
    }
    return tickAllocated(arena->tick, listResize(&nearby->margins, nearby->members.count));
}

void nearbyRelease(const Nearby *nearby, Arena *arena) {
    for (size_t i = 0; i < nearby->members.count; i++)
        arena->movers.items[nearby->members.items[i]].slot = NO_INDEX;
}

static bool pairWithFound(Nearby *nearby, const Arena *arena, const Broadphase *broadphase,
                          Index index) {
    if (!listReserve(&nearby->pairs, nearby->pairs.count + broadphase->found.count)) return false;
    const Mover *mover = &arena->movers.items[index];
    double peerSize =
        mover->role == ROLE_STILL ? INFINITY : 0.6 * greater(mover->half.x, mover->half.y);
    int peers = 0;
    for (size_t i = 0; i < broadphase->found.count; i++) {
        Index other = nearby->members.items[broadphase->found.items[i]];
        const Mover *near = &arena->movers.items[other];
        if (index < arena->bodyCount && !near->collide) continue;
        if (mover->rodded && arenaRodJoins(arena, index, other)) continue;
        if (moverSize(near) > peerSize && ++peers > PEERS) continue;
        nearby->pairs.items[nearby->pairs.count++] =
            other < index ? (Pair){other, index} : (Pair){index, other};
    }
    return true;
}

bool nearbyFindPairs(Nearby *nearby, const Arena *arena, Broadphase *broadphase) {
    const Mover *movers = arena->movers.items;
    Typical typical = {0};
    for (size_t i = 0; i < nearby->members.count; i++) {
        Vec half = movers[nearby->members.items[i]].half;
        typicalAdd(&typical, 2 * (greater(half.x, half.y) + nearby->margins.items[i]));
    }
    nearby->pairs.count = 0;
    bool fits = broadphaseReset(broadphase, nearby->members.count, 0.7 * typicalValue(&typical));
    for (uint32_t i = 0; fits && i < nearby->members.count; i++) {
        Index index = nearby->members.items[i];
        Bounds bounds = moverBounds(&movers[index], nearbyReach(nearby, &movers[index]));
        if (movers[index].collide) {
            broadphaseQuery(broadphase, &bounds, PER_CELL);
            fits = pairWithFound(nearby, arena, broadphase, index);
        }
        broadphaseInsert(broadphase, i, &bounds);
        for (unsigned sides = arenaEdgesReached(arena, &movers[index], &bounds); fits && sides != 0;
             sides &= sides - 1)
            fits = listPush(&nearby->pairs,
                            (Pair){index, arena->firstEdge + (Index)__builtin_ctz(sides)});
    }
    for (Index i = 0; fits && i < arena->firstEdge; i++) {
        if (movers[i].role != ROLE_STILL || !movers[i].collide) continue;
        Bounds bounds = moverBounds(&movers[i], 0);
        broadphaseQuery(broadphase, &bounds, UINT32_MAX);
        fits = pairWithFound(nearby, arena, broadphase, i);
    }
    return tickAllocated(arena->tick, fits);
}

int pairGaps(const Arena *arena, Pair pair, Gap gaps[2]) {
    const Mover *a = &arena->movers.items[pair.a];
    const Mover *b = &arena->movers.items[pair.b];
    Party first = {pair.a, a, moverMotion(a)};
    Party second = {pair.b, b, moverMotion(b)};
    Manifold manifold = manifoldOf(&first, &second, skinOf(a, b, arena->tick->dt));
    for (int i = 0; i < manifold.count; i++) {
        gaps[i] = contactGap(&manifold.contacts[i], &first, &second);
        if (manifold.contacts[i].a == pair.a) continue;
        Vec arm = gaps[i].armA;
        gaps[i].armA = gaps[i].armB;
        gaps[i].armB = arm;
        gaps[i].normal = vecScale(gaps[i].normal, -1);
    }
    // In order along a's tangent, whichever face was the reference, so that each keeps its number.
    if (manifold.count == 2 && vecCross(gaps[0].normal, vecSub(gaps[1].armA, gaps[0].armA)) < 0) {
        Gap held = gaps[0];
        gaps[0] = gaps[1];
        gaps[1] = held;
    }
    return manifold.count;
}

void nearbyFree(Nearby *nearby) {
    listFree(&nearby->members);
    listFree(&nearby->margins);
    listFree(&nearby->pairs);
}

size_t nearbyBytes(const Nearby *nearby) {
    return listBytes(&nearby->members) + listBytes(&nearby->margins) + listBytes(&nearby->pairs);
}
