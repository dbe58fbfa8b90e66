#include "core/crowd.h"

#include "core/forces.h"
#include "core/impact.h"
#include "core/notes.h"
#include "core/path.h"
#include "core/separate.h"

enum {
    MIN_SUBSTEPS = 12,
    MAX_SUBSTEPS = 240,
    CHEAP_SUBSTEPS = 8000, // summed over the bodies: a small crowd can afford to be stiff
};

static const double CONTACT_DAMPING = 7; // times critical
// How far a body may go before its contacts are measured again, as shares of its size.
static const double LEAST_MARGIN = 0.05;
static const double MOST_MARGIN = 0.5;
static const double MOST_BOX_MARGIN = 0.1; // since its corners come and go

// For a body that needs more in one substep. One faster still is held back, and passes no wall.
static const double FAST_MARGIN = 0.7;

static Mover *memberAt(const Crowd *crowd, size_t slot) {
    return &crowd->arena->movers.items[crowd->nearby->members.items[slot]];
}

Vec crowdPosition(const Crowd *crowd, Index index) {
    const Mover *mover = &crowd->arena->movers.items[index];
    if (mover->slot == NO_INDEX) return mover->position;
    const Slot *slot = &crowd->slots.items[mover->slot];
    return vecAdd(mover->position, (Vec){slot->moved[0], slot->moved[1]});
}

// Under its own weight a body may sink only a sliver of its size in one substep. Its speed, or the
// loads of the last tick, may ask for more. Returns the speed of a fall through a fiftieth of a
// body's size.
static double chooseSubsteps(Crowd *crowd) {
    const Tick *tick = crowd->arena->tick;
    double sinking = 0;
    double smallest = INFINITY;
    double haste = 0;
    for (size_t i = 0; i < crowd->nearby->members.count; i++) {
        const Mover *mover = memberAt(crowd, i);
        double weight = fabs(bodyGravity(arenaBody(crowd->arena, crowd->nearby->members.items[i]),
                                         &tick->world->settings));
        // A box's corner yields more than its centre would.
        double pull = mover->outline == OUTLINE_BOX ? 4 * weight : weight;
        if (pull > sinking * moverSize(mover)) sinking = pull / moverSize(mover);
        double speed = fabs(mover->velocity.x) + fabs(mover->velocity.y);
        if (speed > haste * moverSize(mover)) haste = speed / moverSize(mover);
        smallest = lesser(smallest, moverSize(mover));
    }
    double wanted = greater(ceil(tick->dt * sqrt(sinking / 2.5e-4)), tick->world->substeps);
    wanted = greater(wanted, ceil(tick->dt * haste / MOST_MARGIN));
    wanted = greater(wanted, CHEAP_SUBSTEPS / (double)crowd->nearby->members.count);
    crowd->substeps = (uint32_t)clamped(wanted, MIN_SUBSTEPS, MAX_SUBSTEPS);
    crowd->h = tick->dt / crowd->substeps;
    return smallest * greater(sqrt(0.04 * sinking), 1e-3 / tick->dt);
}

static void loadSlots(Crowd *crowd, double timeLeft) {
    size_t count = crowd->nearby->members.count;
    double fastest = 0;
    for (size_t i = 0; i < count; i++) {
        const Mover *mover = memberAt(crowd, i);
        fastest = greater(fastest, greater(fabs(mover->velocity.x), fabs(mover->velocity.y)));
    }
    double h = crowd->h;
    for (size_t i = 0; i < count; i++) {
        const Mover *m = memberAt(crowd, i);
        crowd->slots.items[i] =
            (Slot){.speed = {m->velocity.x, m->velocity.y, m->spin, m->inverseMass},
                   .moved = {0, 0, 0, m->inverseInertia},
                   .push = {m->acceleration.x * h, m->acceleration.y * h}};
        double size = moverSize(m);
        double pull = fabs(m->acceleration.x) + fabs(m->acceleration.y);
        double ownStep = (greater(fabs(m->velocity.x), fabs(m->velocity.y)) + pull * h) * h;
        double travel = (1.2 * fastest + pull * timeLeft / 2) * timeLeft;
        double margin =
            greater(clamped(travel, LEAST_MARGIN * size,
                            (m->outline == OUTLINE_BOX ? MOST_BOX_MARGIN : MOST_MARGIN) * size),
                    lesser(1.5 * ownStep, FAST_MARGIN * size));
        crowd->turnMargins.items[i] = INFINITY;
        if (m->outline == OUTLINE_BOX) {
            double rim = vecLength(m->half);
            crowd->turnMargins.items[i] =
                greater(lesser(margin / rim, 0.1), 1.5 * fabs(m->spin) * h);
        }
        crowd->nearby->margins.items[i] = margin;
    }
    crowd->slots.items[count] = (Slot){0};
}

static void storeSlots(Crowd *crowd) {
    for (size_t i = 0; i < crowd->nearby->members.count; i++) {
        Mover *mover = memberAt(crowd, i);
        const Slot *slot = &crowd->slots.items[i];
        mover->position = vecAdd(mover->position, (Vec){slot->moved[0], slot->moved[1]});
        mover->angle += slot->moved[2];
        mover->velocity = (Vec){slot->speed[0], slot->speed[1]};
        mover->spin = slot->speed[2];
    }
}

// A hard landing is the textbook's impact of two, and no part of the contact's steady force. It is
// judged by the speeds that the last substep ended with: those in the middle of a pass are half
// solved, and bouncing off them would make energy.
static void strike(Crowd *crowd, size_t batchIndex, size_t lane, double hardLanding, double time) {
    const Batch *batch = &crowd->batches.all.items[batchIndex];
    Slot *slots[] = {&crowd->slots.items[batch->a[lane]], &crowd->slots.items[batch->b[lane]]};
    Lanes speeds[] = {slots[0]->sent - slots[0]->push, slots[1]->sent - slots[1]->push};
    Vec normal = {batch->normalX[lane], batch->normalY[lane]};
    Vec relative = {speeds[1][0] - speeds[0][0], speeds[1][1] - speeds[0][1]};
    Vec armA = {batch->tangentLeverA[lane], -batch->normalLeverA[lane]};
    Vec armB = {batch->tangentLeverB[lane], -batch->normalLeverB[lane]};
    Gap gap = {.normal = normal,
               .rate = vecDot(relative, normal) - speeds[1][2] * armB.y + speeds[0][2] * armA.y,
               .slip = vecCross(normal, relative) + speeds[1][2] * armB.x - speeds[0][2] * armA.x};
    if (gap.rate >= -hardLanding) return;
    gap.armA = vecRotate(armA, normal);
    gap.armB = vecRotate(armB, normal);

    Pair pair = crowd->batches.labels.items[batchIndex * LANES + lane].pair;
    Mover *movers[] = {&crowd->arena->movers.items[pair.a], &crowd->arena->movers.items[pair.b]};
    Vec starts[] = {movers[0]->position, movers[1]->position};
    Vec places[] = {crowdPosition(crowd, pair.a), crowdPosition(crowd, pair.b)};
    for (int end = 0; end < 2; end++) {
        movers[end]->position = places[end];
        movers[end]->velocity = (Vec){speeds[end][0], speeds[end][1]};
        movers[end]->spin = speeds[end][2];
    }
    Blow blow =
        impactOfTwo(crowd->arena, pair.a, pair.b, &gap, arenaSurface(crowd->arena, pair.a, pair.b));
    impactTell(crowd->arena, &blow, time);
    for (int end = 0; end < 2; end++) {
        movers[end]->position = starts[end];
        slotNudge(slots[end], movers[end]->velocity.x - speeds[end][0],
                  movers[end]->velocity.y - speeds[end][1], movers[end]->spin - speeds[end][2]);
    }
    crowdJoinHeaps(crowd, batch->a[lane], batch->b[lane]);
}

static void solveRange(Crowd *crowd, size_t first, size_t end, const Softness *softness,
                       double time) {
    Batches *batches = &crowd->batches;
    unsigned impacts = 0;
    while ((first = lanesSolve(crowd->slots.items, batches->all.items, batches->order.items, first,
                               end, softness, &impacts)) < end)
        for (size_t lane = 0; lane < LANES; lane++)
            if (impacts >> lane & 1)
                strike(crowd, batches->order.items[first], lane, softness->hardLanding, time);
}

Softness crowdSoftness(const Crowd *crowd) {
    double spring = CONTACT_PACE * (2 * CONTACT_DAMPING + CONTACT_PACE);
    return (Softness){.closing = 1 / crowd->h,
                      .pushOut = CONTACT_PACE * CONTACT_PACE / spring / crowd->h,
                      .firmness = spring / (1 + spring)};
}

// What never moves comes last and does not give, so nothing is ever pressed through it.
static void solveContacts(Crowd *crowd, double hardLanding, double time) {
    Softness soft = crowdSoftness(crowd);
    soft.hardLanding = hardLanding;
    solveRange(crowd, 0, crowd->batches.firstStill, &soft, time);
    soft.firmness = 1;
    soft.pushOut /= 4;
    solveRange(crowd, crowd->batches.firstStill, crowd->batches.order.count, &soft, time);
}

static void noteContacts(const Crowd *crowd, double time) {
    const Arena *arena = crowd->arena;
    Index index = arenaIndex(arena, arena->tick->recorded);
    for (size_t i = 0; i < crowd->batches.labels.count; i++) {
        Pair pair = crowd->batches.labels.items[i].pair;
        if (pair.a != index && pair.b != index) continue;
        const Batch *batch = &crowd->batches.all.items[i / LANES];
        size_t lane = i % LANES;
        Vec normal =
            vecScale((Vec){batch->normalX[lane], batch->normalY[lane]}, pair.b == index ? 1 : -1);
        noteContact(arena->tick->record,
                    (ContactRecord){.other = arenaId(arena, pair.b == index ? pair.a : pair.b),
                                    .lasting = true,
                                    .seconds = time,
                                    .normal = normal,
                                    .impulse = vecRotate(
                                        (Vec){batch->pushed[lane], batch->rubbed[lane]}, normal)});
    }
}

// Takes substeps from number `done` for as long as the measured contacts hold good.
static uint32_t runSlice(Crowd *crowd, uint32_t done, uint32_t end, double hardLanding) {
    const Tick *tick = crowd->arena->tick;
    size_t count = crowd->nearby->members.count;
    Slot *slots = crowd->slots.items;
    for (size_t i = 0; i < count; i++)
        slots[i].sent = slots[i].speed += slots[i].push;
    do {
        crowdApplyForces(crowd, done);
        double time = done++ * crowd->h;
        solveContacts(crowd, hardLanding, time);
        if (tick->record) noteContacts(crowd, time);
    } while (lanesMove(slots, crowd->nearby->margins.items, crowd->turnMargins.items, count,
                       crowd->h, done == end));
    storeSlots(crowd);
    return done;
}

// The energy that the crowd would keep if nothing in it made heat.
static double crowdEnergy(const Crowd *crowd) {
    double energy = crowdMutualEnergy(crowd);
    for (size_t i = 0; i < crowd->nearby->members.count; i++) {
        const Mover *mover = memberAt(crowd, i);
        energy += (vecDot(mover->velocity, mover->velocity) / 2 -
                   vecDot(mover->acceleration, mover->position)) /
                  mover->inverseMass;
        if (mover->spin != 0) energy += mover->spin * mover->spin / mover->inverseInertia / 2;
    }
    return energy;
}

static bool begin(Crowd *crowd) {
    size_t count = crowd->nearby->members.count;
    if (!listResize(&crowd->slots, count + 1) || !listResize(&crowd->turnMargins, count) ||
        !listResize(&crowd->heaps, count))
        return false;
    for (Index i = 0; i < count; i++)
        crowd->heaps.items[i] = (Heap){i, 1, false};
    return crowdFindForces(crowd) && batchesRecallWorld(&crowd->batches, crowd->arena);
}

static void tellOfFlight(Crowd *crowd, size_t slot) {
    Tick *tick = crowd->arena->tick;
    Mover *mover = memberAt(crowd, slot);
    const Body *body = arenaBody(crowd->arena, crowd->nearby->members.items[slot]);
    mover->since = tick->stopAt;
    mover->deflected = true;
    if (mover->role != ROLE_ACCURATE) return;
    noteChange(tickRecord(tick, body->id),
               "it is in a crowd, whose contacts are solved together in short substeps",
               vecSub(mover->position, body->position), vecSub(mover->velocity, body->velocity),
               body->position, body->velocity);
    // An apex, where nothing but the steady forces has acted.
    double up = -settingsDown(&tick->world->settings);
    double fall = mover->acceleration.y * tick->stopAt;
    if (up * body->velocity.y <= 0 || up * mover->velocity.y > 0 ||
        fabs(mover->velocity.y - body->velocity.y - fall) > 1e-6 * fabs(fall))
        return;
    double time = lesser(-body->velocity.y / mover->acceleration.y, tick->stopAt);
    Vec top = vecAddScaled(vecAddScaled(body->position, body->velocity, time), mover->acceleration,
                           time * time / 2);
    tickLog(tick, (Event){time,
                          EVENT_APEX,
                          body->id,
                          ID_NONE,
                          0,
                          top,
                          {body->velocity.x + mover->acceleration.x * time, 0}});
}

bool crowdRun(Crowd *crowd, Arena *arena, Nearby *nearby, Broadphase *broadphase, bool parted) {
    Tick *tick = arena->tick;
    crowd->arena = arena;
    crowd->nearby = nearby;
    if (!nearbyEnlist(nearby, arena, true) || !tickAllocated(tick, begin(crowd))) return true;
    double hardLanding = chooseSubsteps(crowd);
    double energy = crowdEnergy(crowd);
    uint32_t end = (uint32_t)clamped(ceil(tick->stopAt / crowd->h - 1e-6), 1, crowd->substeps);
    for (uint32_t done = 0; done < end;) {
        loadSlots(crowd, (crowd->substeps - done) * crowd->h);
        bool built = (done == 0 || batchesRecallOwn(&crowd->batches, arena, crowd->h)) &&
                     nearbyFindPairs(nearby, arena, broadphase) &&
                     batchesBuild(&crowd->batches, arena, nearby, crowd->slots.items, crowd->h);
        if (!tickAllocated(tick, built)) return true;
        if (done == 0 && !parted && crowd->batches.deepest > CROWD_OVERLAP) return false;
        done = runSlice(crowd, done, end, hardLanding);
    }
    tick->ledger.heat += energy - crowdEnergy(crowd);
    for (size_t i = 0; i < nearby->members.count; i++)
        tellOfFlight(crowd, i);
    return true;
}

void crowdFree(Crowd *crowd) {
    batchesFree(&crowd->batches);
    listFree(&crowd->slots);
    listFree(&crowd->turnMargins);
    listFree(&crowd->strands);
    listFree(&crowd->dragged);
    listFree(&crowd->pulls);
    listFree(&crowd->heaps);
}

size_t crowdBytes(const Crowd *crowd) {
    return batchesBytes(&crowd->batches) + listBytes(&crowd->slots) +
           listBytes(&crowd->turnMargins) + listBytes(&crowd->strands) +
           listBytes(&crowd->dragged) + listBytes(&crowd->pulls) + listBytes(&crowd->heaps);
}
