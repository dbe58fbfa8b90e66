#include "core/solve/crowd/crowd.h"

#include "core/solve/crowd/carriers.h"
#include "core/solve/crowd/effort.h"
#include "core/solve/crowd/fates.h"
#include "core/solve/crowd/gains.h"
#include "core/solve/crowd/projection.h"
#include "core/solve/crowd/reports.h"
#include "core/solve/crowd/roster.h"
#include "core/solve/crowd/survey.h"
#include "core/solve/misfit.h"
#include "core/solve/separate.h"

// Errors that the substeps may have left, and that they mend; and the same in a crowd that is new.
static const double OWN_STRETCH = 2e-3;
static const double COLD_STRETCH = 1e-6;

typedef struct Totals {
    double energy; // that it would keep if nothing in it made heat
    double mass;
    Vec momentum, force;
} Totals;

static Totals totalsOf(const Slots *slots) {
    Totals sum = {0};
    for (size_t i = 0; i < slots->count; i++) {
        const Mover *mover = slotsMover(slots, i);
        double mass = 1 / mover->inverseMass;
        sum.energy += mass * (vecDot(mover->velocity, mover->velocity) / 2 -
                              vecDot(mover->acceleration, mover->position));
        if (mover->inverseInertia != 0)
            sum.energy += mover->spin * mover->spin / mover->inverseInertia / 2;
        sum.mass += mass;
        sum.momentum = vecAddScaled(sum.momentum, mover->velocity, mass);
        sum.force = vecAddScaled(sum.force, mover->acceleration, mass);
    }
    return sum;
}

static double storedEnergy(Crowd *crowd) {
    return linkageEnergy(&crowd->linkage) + pullsEnergy(&crowd->stepper.pulls);
}

// Whether only the steady forces have changed its momentum.
static bool isAdrift(const Crowd *crowd) {
    const Arena *arena = crowd->slots.arena;
    for (Index i = 0; crowd->slots.attracting && i < arena->bodyCount; i++)
        if (arena->movers.items[i].role != ROLE_ACCURATE || !arena->movers.items[i].crowded)
            return false;
    for (size_t i = 0; i < crowd->linkage.links.count; i++) {
        const CrowdLink *held = &crowd->linkage.links.items[i];
        for (int end = 0; end < held->endCount; end++)
            if (arena->movers.items[held->ends[end]].role != ROLE_ACCURATE) return false;
    }
    return crowd->stepper.forces.varying.count == 0 && !crowd->batches.touchesStill;
}

// The lanes round to seven digits. Where the momentum is known, it is put back to all sixteen.
static void restoreMomentum(const Slots *slots, const Totals *before, double time) {
    Vec lost =
        vecSub(vecAddScaled(before->momentum, before->force, time), totalsOf(slots).momentum);
    for (size_t i = 0; i < slots->count; i++)
        slotsMover(slots, i)->velocity =
            vecAddScaled(slotsMover(slots, i)->velocity, lost, 1 / before->mass);
}

static bool begin(Crowd *crowd, Arena *arena, Nearby *nearby, Broadphase *broadphase,
                  double wasted) {
    Slots *slots = &crowd->slots;
    Substepper *stepper = &crowd->stepper;
    if (!slotsLoad(slots, arena, nearby)) return false;
    carriersLoad(slots);
    if (!batchesBegin(&crowd->batches, slots) || !linkageBegin(&crowd->linkage, slots) ||
        !forcesBegin(&stepper->forces, slots) || !pullsBegin(&stepper->pulls, slots) ||
        !passagesBegin(&stepper->passages, slots) || !islandsBegin(&crowd->islands, slots->count))
        return false;
    crowd->linkage.recentSince = 0;
    islandsJoinLinked(&crowd->islands, &crowd->linkage);
    crowd->batches.graze = effortOverlap(slots) + 0.005F;
    stepper->sweeper = (Sweeper){&crowd->batches, &crowd->linkage, .wasted = wasted};
    stepper->impacts.sweeper = &stepper->sweeper;
    stepper->impacts.approach = &stepper->saved;
    stepper->impacts.islands = &crowd->islands;
    stepper->broadphase = broadphase;
    stepper->time = stepper->kickedUntil = 0;
    stepper->searched = false;
    stepper->haste = slotsGreatestPace(slots);
    stepper->cold = arena->tick->world->substeps == 0;
    if (!linkageIsRelaxed(&crowd->linkage))
        jointsSetAside(&crowd->linkage, stepper->cold ? COLD_STRETCH : OWN_STRETCH);
    return true;
}

bool crowdRun(Crowd *crowd, Arena *arena, Nearby *nearby, Broadphase *broadphase, bool parted,
              double wasted) {
    Tick *tick = arena->tick;
    Slots *slots = &crowd->slots;
    Substepper *stepper = &crowd->stepper;
    if (!nearbyEnlist(nearby, arena, ENLIST_CROWDED) ||
        !tickAllocated(tick, begin(crowd, arena, nearby, broadphase, wasted)) ||
        !substepsSearch(stepper, 1.0F / (float)greater(tick->world->substeps, 8)))
        return true;
    if (!parted && crowd->batches.deepest > CROWD_OVERLAP) return false;
    if (stepper->cold) batchesSqueeze(&crowd->batches);
    Totals before = totalsOf(slots);
    double stored = storedEnergy(crowd);
    bool ran = substepsRun(stepper, (float)(tick->stopAt / tick->dt)) && projectPositions(stepper);
    fatesSuspend(&crowd->linkage);
    if (!ran) return true;
    passagesFollow(&stepper->passages, stepper->time);
    slotsStore(slots);
    if (isAdrift(crowd)) restoreMomentum(slots, &before, tick->stopAt);
    double work = stepper->forces.work + (crowd->linkage.motorWork + stepper->sweeper.carried) *
                                             slots->scale.force * slots->scale.length;
    crowd->work = work;
    tick->ledger.work += work;
    crowd->heat = (before.energy - totalsOf(slots).energy) + (stored - storedEnergy(crowd)) + work +
                  forcesPotential(&stepper->forces);
    tick->ledger.heat += crowd->heat;
    for (size_t i = 0; i < slots->count; i++)
        reportFlight(slots, i);
    reportRows(&crowd->linkage);
    webSense(&crowd->linkage.web);
    return true;
}

void crowdSettle(Crowd *crowd) {
    Tick *tick = crowd->slots.arena->tick;
    tick->world->substeps = (uint32_t)greater(crowd->stepper.sweeper.substeps, 1);
    double potential = forcesPotential(&crowd->stepper.forces);
    tick->ledger.heat -= potential;
    gainsWatch(&crowd->linkage, crowd->heat - potential, crowd->work);
    islandsSettle(&crowd->islands, &crowd->batches, &crowd->linkage);
    reportPeakLoads(&crowd->linkage);
    const Link *widest = webWidestLink(&crowd->linkage.web);
    if (widest) tickWarn(tick, linkStretch(tick->world, widest));
    if (crowd->linkage.stretch > 0.9 * MOST_STRETCH) tickWarn(tick, worldStretch(tick->world));
    fatesCommit(&crowd->linkage);
    if (crowd->stepper.overlap > 0.9 * MOST_OVERLAP) tickWarn(tick, worldOverlap(tick->world));
}

void crowdFree(Crowd *crowd) {
    slotsFree(&crowd->slots);
    batchesFree(&crowd->batches);
    linkageFree(&crowd->linkage);
    listFree(&crowd->islands);
    listFree(&crowd->stepper.forces.varying);
    pullsFree(&crowd->stepper.pulls);
    impactsFree(&crowd->stepper.impacts);
    listFree(&crowd->stepper.saved);
    listFree(&crowd->stepper.passages.places);
}

size_t crowdBytes(const Crowd *crowd) {
    return slotsBytes(&crowd->slots) + batchesBytes(&crowd->batches) +
           linkageBytes(&crowd->linkage) + listBytes(&crowd->islands) +
           listBytes(&crowd->stepper.forces.varying) + pullsBytes(&crowd->stepper.pulls) +
           impactsBytes(&crowd->stepper.impacts) + listBytes(&crowd->stepper.saved) +
           listBytes(&crowd->stepper.passages.places);
}
