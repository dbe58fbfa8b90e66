#include "core/solve/exact/holding.h"

#include "core/forces/brake.h"
#include "core/solve/path.h"

enum { QUICK_AIMS = 3, MAX_AIMS = 40 };

// Beside a rigid row that says the same, this is enough to leave it all the load.
static const double LEAST_GIVE = 1e-6;

#define FOR_EACH_MEMBER(island, member)                                                            \
    for (Member * (member) = (island)->members.items;                                              \
         (member) < (island)->members.items + (island)->members.count; (member)++)

static double brakeOf(const Island *island, const Member *member) {
    const Mover *mover = memberMover(island, member);
    return mover->role == ROLE_ACCURATE ? worldExtras(island->arena->tick->world, mover->id)->brake
                                        : 0;
}

bool holdingHasBrake(const Island *island) {
    const World *world = island->arena->tick->world;
    if (world->extras.count == 0) return false;
    FOR_EACH_MEMBER(island, member) {
        if (worldExtras(world, memberMover(island, member)->id)->brake != 0) return true;
    }
    return false;
}

static double roundingSpeed(const Island *island, const Member *member) {
    const Mover *mover = memberMover(island, member);
    double dt = island->arena->tick->dt;
    return 1e-2 * skinOf(mover, mover, dt) / dt;
}

// What its brake would take away in a thousandth of a tick.
static double creepingSpeed(const Island *island, const Member *member) {
    return 1e-3 * brakeOf(island, member) * memberMover(island, member)->inverseMass *
           island->arena->tick->dt;
}

static bool gathersSpeed(Vec velocity, Vec acceleration, double cosine) {
    return vecDot(velocity, acceleration) > cosine * vecLength(velocity) * vecLength(acceleration);
}

static Vec linearPart(Triple triple) {
    return (Vec){triple.at[0], triple.at[1]};
}

void holdingStop(Island *island) {
    FOR_EACH_MEMBER(island, member) {
        Vec *velocity = &member->collider.motion.velocity;
        if (brakeOf(island, member) != 0 && vecLength(*velocity) <= roundingSpeed(island, member))
            *velocity = memberMover(island, member)->velocity = (Vec){0, 0};
    }
}

bool holdingPresume(Island *island) {
    bool doubtful = false;
    FOR_EACH_MEMBER(island, member) {
        const Motion *motion = &member->collider.motion;
        member->start = (PathStart){motion->position, motion->velocity};
        if (brakeOf(island, member) == 0 ||
            vecLength(motion->velocity) >= creepingSpeed(island, member))
            continue;
        member->start.velocity = (Vec){0, 0};
        doubtful |= !vecIsZero(motion->velocity);
    }
    return doubtful;
}

bool holdingConfirm(Island *island) {
    bool confirmed = true;
    FOR_EACH_MEMBER(island, member) {
        Vec velocity = member->collider.motion.velocity;
        if (member->hold.most == 0 || vecIsZero(velocity) ||
            gathersSpeed(velocity, linearPart(member->accelerations[0]), 0.999))
            continue;
        member->start.velocity = velocity;
        confirmed = false;
    }
    return confirmed;
}

static bool needsRow(const Island *island, const Member *member) {
    return member->hold.most > 0 && memberMover(island, member)->constraints != NO_INDEX;
}

static Triple *accelerationOf(const Island *island, const Member *member) {
    return &island->solver.motion.items[member - island->members.items];
}

// All else that pushes it, by the last solution.
static Vec pushOn(const Island *island, const Member *member) {
    return vecSub(vecScale(linearPart(*accelerationOf(island, member)),
                           1 / memberMover(island, member)->inverseMass),
                  member->hold.force);
}

// One row along the push, up to the brake's size, and one across it. A force f across turns the
// brake by f / B, and the acceleration a with it, so that row gives way as a mass of B / a would.
// That mass has a slot of its own.
static void addRows(Island *island, const Member *member) {
    Solver *solver = &island->solver;
    double most = member->hold.most;
    Vec push = pushOn(island, member);
    Vec along = vecDirection(push, vecLength(push));
    double give =
        greater(vecLength(push) / most - 1, LEAST_GIVE) * memberMover(island, member)->inverseMass;
    uint32_t slot = (uint32_t)(member - island->members.items);
    uint32_t own = (uint32_t)solver->motion.count++;
    solver->motion.items[own] = (Triple){{0}};
    solver->inverse.items[solver->inverse.count++] = (Triple){{give, 0, 0}};
    solver->rows.items[solver->rows.count++] =
        (SolverRow){.endCount = 1,
                    .slots = {slot},
                    .along = {{{along.x, along.y, 0}}},
                    .lower = -most,
                    .upper = most,
                    .amount = vecDot(member->hold.force, along)};
    solver->rows.items[solver->rows.count++] =
        (SolverRow){.endCount = 2,
                    .slots = {slot, own},
                    .along = {{{-along.y, along.x, 0}}, {{1, 0, 0}}},
                    .lower = -most,
                    .upper = most};
}

// The next solution starts from this one.
static void aimRows(Island *island, size_t firstRow) {
    Solver *solver = &island->solver;
    solver->rows.count = firstRow;
    solver->motion.count = solver->inverse.count = island->members.count + 1;
    FOR_EACH_MEMBER(island, member) {
        if (needsRow(island, member)) addRows(island, member);
        *accelerationOf(island, member) = member->hold.free;
    }
}

// Against the push, and no greater than it.
static Vec forceAgainst(const Member *member, Vec push) {
    double size = vecLength(push);
    return vecScale(push, size > member->hold.most ? -member->hold.most / size : -1);
}

// Returns whether each force is still against its push. Brakes that can share a load in many ways
// never settle on one, so after a few aims the miss that comes of the least give is let pass.
static bool readRows(Island *island, size_t firstRow, int aims) {
    const SolverRow *row = island->solver.rows.items + firstRow;
    bool settled = true;
    FOR_EACH_MEMBER(island, member) {
        if (!needsRow(island, member)) continue;
        member->hold.force =
            vecRotate(linearPart(row->along[0]), (Vec){row[0].amount, row[1].amount});
        Vec push = pushOn(island, member);
        double miss = vecLength(vecSub(member->hold.force, forceAgainst(member, push)));
        double others = member->forces / memberMover(island, member)->inverseMass;
        settled &= miss <= 1e-12 * (vecLength(push) + others) + 1e-14 * member->hold.most +
                               (aims < QUICK_AIMS ? 0 : 4 * LEAST_GIVE * fabs(row[1].amount));
        row += 2;
    }
    return settled;
}

// The constraints go first, so that a floor bears a weight that a brake could have borne.
static bool solveWithRows(Island *island) {
    Solver *solver = &island->solver;
    size_t firstRow = solver->rows.count;
    size_t count = island->members.count;
    if (!tickAllocated(island->arena->tick, listReserve(&solver->rows, firstRow + 2 * count) &&
                                                listReserve(&solver->motion, 2 * count + 1) &&
                                                listReserve(&solver->inverse, 2 * count + 1)))
        return false;
    for (int aims = 0; aims < MAX_AIMS; aims++) {
        aimRows(island, firstRow);
        if (!solverSolve(solver, 0)) return false;
        if (readRows(island, firstRow, aims)) return true;
    }
    return false;
}

static void applyHold(Island *island, Member *member, int stage) {
    Hold *hold = &member->hold;
    Vec push = pushOn(island, member);
    hold->force = forceAgainst(member, push);
    bool slips = vecLength(push) > hold->most * (1 + 1e-9);
    Vec left = slips ? vecScale(vecAdd(push, hold->force), memberMover(island, member)->inverseMass)
                     : (Vec){0, 0};
    accelerationOf(island, member)->at[0] = left.x;
    accelerationOf(island, member)->at[1] = left.y;
    // What is rounding beside the brake is no motion, even where nothing else pushes.
    member->forces += hold->most * memberMover(island, member)->inverseMass;
    member->heating[stage] -= vecDot(hold->force, member->collider.motion.velocity);
}

bool holdingSolve(Island *island, int stage) {
    if (island->arena->tick->world->extras.count == 0) return solverSolve(&island->solver, 0);
    bool rows = false;
    FOR_EACH_MEMBER(island, member) {
        member->hold.free = *accelerationOf(island, member);
        rows |= needsRow(island, member);
    }
    if (!solverSolve(&island->solver, 0) || (rows && !solveWithRows(island))) return false;
    FOR_EACH_MEMBER(island, member) {
        if (member->hold.most > 0) applyHold(island, member, stage);
    }
    return true;
}

bool holdingChangesBy(const Island *island, double time) {
    if (island->arena->tick->world->extras.count == 0) return false;
    FOR_EACH_MEMBER(island, member) {
        if (brakeOf(island, member) == 0) continue;
        Motion motion = pathMotion(island->arena, memberMover(island, member), time);
        double speed = vecLength(motion.velocity);
        if (!vecIsZero(member->start.velocity)) {
            if (vecDot(motion.velocity, member->start.velocity) < 0) return true;
        } else if (speed > 2 * roundingSpeed(island, member)) {
            if (speed > 2 * creepingSpeed(island, member) ||
                !gathersSpeed(motion.velocity, motion.acceleration, 0.99))
                return true;
        }
    }
    return false;
}

void holdingNote(const Island *island) {
    const Tick *tick = island->arena->tick;
    if (!tick->record || island->now > 0) return;
    for (int i = 0; i < tick->record->forceCount; i++)
        if (tick->record->forces[i].kind == &BRAKE_FORCE) return;
    FOR_EACH_MEMBER(island, member) {
        if (member->hold.most == 0) continue;
        noteForce(tickRecord(tick, memberMover(island, member)->id), &BRAKE_FORCE, ID_NONE,
                  member->hold.force);
    }
}
