#include "core/solve/exact/dynamics.h"

#include "core/forces/applied.h"
#include "core/forces/laws.h"
#include "core/solve/exact/following.h"
#include "core/solve/exact/holding.h"
#include "core/solve/exact/watch.h"
#include "core/solve/path.h"

static void addAcceleration(Island *island, Index slot, Vec acceleration) {
    Triple *sum = &island->solver.motion.items[slot];
    sum->at[0] += acceleration.x;
    sum->at[1] += acceleration.y;
    island->members.items[slot].forces += fabs(acceleration.x) + fabs(acceleration.y);
}

// A textbook integrator's forces are already in its line.
static void addForce(Island *island, const Mover *mover, Vec force, double torque) {
    if (mover->role != ROLE_ACCURATE) return;
    addAcceleration(island, mover->slot, vecScale(force, mover->inverseMass));
    if (torque == 0) return;
    double turning = torque * mover->inverseInertia;
    island->solver.motion.items[mover->slot].at[2] += turning;
    island->members.items[mover->slot].forces += fabs(turning) * moverSize(mover);
}

static void addOwnForces(Island *island, Index slot, int stage) {
    Member *member = &island->members.items[slot];
    const Mover *mover = memberMover(island, member);
    member->forces = member->sprung = member->heating[stage] = member->power[stage] = 0;
    member->hold.most = 0;
    if (mover->role != ROLE_ACCURATE) return;
    BodyState state = {island->arena->tick->world, arenaBody(island->arena, member->collider.index),
                       island->time, &member->collider.motion};
    addAcceleration(island, slot, steadyAcceleration(state.body, &state.world->settings));
    if (!member->varies) return;
    budgetSpend(&island->solver.budget, COST_MEMBER, 1);
    ForceSink sink;
    sinkBegin(&sink, &member->start);
    bodyForcesApply(&state, &sink);
    member->hold = (Hold){.most = sink.sum.hold};
    island->solver.motion.items[slot].at[2] = -sink.sum.spinDecay * state.motion->spin;
    addForce(island, mover, sink.sum.force, sink.sum.torque);
    member->heating[stage] = sinkHeating(&sink, &state);
    member->power[stage] = sinkPower(&sink, &state);
    ForceRange range = appliedTo(state.world, mover->id);
    for (const ForcePlace *each = range.first; each != range.end; each++)
        island->arena->works.items[each->place].powers[stage] =
            forcePower(&state.world->forces.items[each->place], &state);
}

// A constraint's heat and work are booked on the first of its ends that moves.
static Member *bookkeeperOf(Island *island, const Constraint *constraint) {
    const Mover *movers = island->arena->movers.items;
    const Index *end = constraint->ends;
    while (movers[*end].slot == NO_INDEX)
        end++;
    return &island->members.items[movers[*end].slot];
}

static void addHeating(Island *island, const Constraint *constraint, int stage, double power) {
    bookkeeperOf(island, constraint)->heating[stage] += power;
}

static void addElasticForce(Island *island, const Constraint *constraint, int stage) {
    const JointRow *row = &constraint->joint;
    double force = -rowTension(row);
    for (int end = 0; end < row->termCount; end++) {
        const Mover *mover = &island->arena->movers.items[constraint->ends[end]];
        addForce(island, mover, vecScale(row->terms[end].linear, force),
                 row->terms[end].angular * force);
        // At its own length its pull is the difference of two large numbers.
        if (mover->role != ROLE_ACCURATE) continue;
        Member *member = &island->members.items[mover->slot];
        member->forces += row->stiffness * row->size * mover->inverseMass;
        member->sprung += row->stiffness * row->size * mover->inverseMass;
    }
    addHeating(island, constraint, stage, rowHeating(row));
}

static bool addMutualForces(Island *island) {
    const Arena *arena = island->arena;
    if (!tickAllocated(arena->tick, listResize(&island->points, (size_t)arena->bodyCount)))
        return false;
    MutualPoint *points = island->points.items;
    // A crowd has already gone to the end of the tick.
    double left = 1 - island->time / arena->tick->stopAt;
    for (Index i = 0; i < arena->bodyCount; i++) {
        const Mover *mover = &arena->movers.items[i];
        points[i] = (MutualPoint){.place = mover->position};
        if (mover->crowded && left > 0)
            points[i].place = vecAddScaled(
                mover->position, vecSub(arenaBody(arena, i)->position, mover->position), left);
    }
    for (size_t slot = 0; slot < island->members.count; slot++) {
        const Member *member = &island->members.items[slot];
        const Mover *mover = memberMover(island, member);
        const double *sum = island->solver.motion.items[slot].at;
        points[member->collider.index] =
            (MutualPoint){.place = member->collider.motion.position,
                          .response = mover->role == ROLE_ACCURATE ? mover->inverseMass : 0,
                          .sum = {sum[0], sum[1]},
                          .size = member->forces};
        // Of a driven one, only the force is wanted.
        if (mover->role == ROLE_DRIVEN)
            points[member->collider.index] =
                (MutualPoint){.place = member->collider.motion.position, .response = 1};
    }
    mutualForcesSum(arena->tick->world, points);
    for (size_t slot = 0; slot < island->members.count; slot++) {
        if (memberMover(island, &island->members.items[slot])->role == ROLE_DRIVEN) continue;
        const MutualPoint *point = &points[island->members.items[slot].collider.index];
        island->solver.motion.items[slot].at[0] = point->sum.x;
        island->solver.motion.items[slot].at[1] = point->sum.y;
        island->members.items[slot].forces = point->size;
    }
    budgetSpend(&island->solver.budget, COST_MUTUAL_PAIR,
                mutualPairs(island->members.count, arena->bodyCount));
    return true;
}

// A constraint keeps its length, so the second derivative of its gap is zero. A contact can only
// push, and its friction stays within mu times that push.
static void addConstraintRows(Island *island, Constraint *constraint) {
    SolverRow *row = islandAddRow(island, constraint, false);
    row->target = -constraint->gap.rateBias;
    row->amount = constraint->normal;
    double friction = constraint->grip == GRIP_STUCK ? constraint->material.staticFriction
                                                     : constraint->material.friction;
    if (friction == 0) return;
    bool sliding = constraint->grip == GRIP_SLIDING;
    row = islandAddTangentRow(island, constraint, sliding ? ROW_SLIDES : ROW_GRIPS);
    row->target = -constraint->gap.slipBias;
    row->amount = constraint->tangent;
    row->friction = sliding ? -constraint->slides * friction : friction;
}

static void readConstraintRows(Island *island, Constraint *constraint, int stage) {
    const SolverRow *row = &island->solver.rows.items[constraint->row];
    constraint->normal = row->amount;
    constraint->tangent = constraint->rubs ? row[1].amount : 0;
    if (constraint->link && constraint->joint.driven)
        bookkeeperOf(island, constraint)->power[stage] +=
            constraint->normal * (constraint->joint.rate + constraint->joint.speed);
    else if (constraint->grip != GRIP_STUCK)
        addHeating(island, constraint, stage, -constraint->tangent * constraint->gap.slip);
    for (int end = 0; end < row->endCount; end++)
        if (row->slots[end] < island->members.count)
            island->members.items[row->slots[end]].forces +=
                fabs(constraint->normal) * island->solver.inverse.items[row->slots[end]].at[0];
}

bool islandLoad(Island *island, int stage) {
    if (island->following && !followingApply(island, stage)) return false;
    if (!islandBeginRows(island)) return false;
    if (!island->measured || island->following) islandMeasure(island);
    island->measured = false;
    for (Index slot = 0; slot < island->members.count; slot++)
        addOwnForces(island, slot, stage);
    for (Index slot = 0; island->following && slot < island->members.count; slot++)
        followingAddOwn(island, slot);
    if (island->mutual && !addMutualForces(island)) return false;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintIsElastic(constraint))
            addElasticForce(island, constraint, stage);
        else if (!constraintIsIdle(constraint))
            addConstraintRows(island, constraint);
    }
    return true;
}

static bool accelerate(Island *island, int stage) {
    if (!islandLoad(island, stage)) return false;
    for (Index slot = 0; stage == 0 && slot < island->members.count; slot++)
        island->members.items[slot].applied = island->members.items[slot].forces;
    if (!holdingSolve(island, stage)) return false;
    for (size_t i = 0; i < island->held.count; i++)
        if (!constraintIsIdle(islandConstraint(island, i)))
            readConstraintRows(island, islandConstraint(island, i), stage);
    for (Index slot = 0; slot < island->members.count; slot++) {
        Member *member = &island->members.items[slot];
        const Motion *motion = &member->collider.motion;
        member->speeds[stage] = (Triple){{motion->velocity.x, motion->velocity.y, motion->spin}};
        member->accelerations[stage] = island->solver.motion.items[slot];
    }
    redundancyShare(&island->redundancy, island->constraints);
    if (island->following) followingAddWork(island, stage);
    if (stage <= 1) island->strainedAt = INFINITY;
    if (stage > 0 && island->watching && isinf(island->strainedAt) && watchIsStrained(island))
        island->strainedAt = island->time;
    budgetSpend(&island->solver.budget, COST_MEMBER, island->members.count);
    return true;
}

bool islandAccelerate(Island *island, int stage) {
    // What is driven by the motion of others needs their accelerations first.
    if (island->echoing && !accelerate(island, stage)) return false;
    if (stage == 0 && holdingPresume(island)) {
        if (!accelerate(island, 0)) return false;
        if (holdingConfirm(island)) return true;
    }
    return accelerate(island, stage);
}

Vec constraintForce(const Constraint *constraint, int end) {
    if (constraint->link) return vecScale(constraint->joint.terms[end].linear, constraint->normal);
    Vec force = vecRotate((Vec){constraint->normal, constraint->tangent}, constraint->gap.normal);
    return end == 1 ? force : vecScale(force, -1);
}

// As a corner passes from a wall to a curve, it has two contacts that say almost the same thing.
// Mending their difference would cost it speed, and the older one is about to end.
static bool passesJoint(const Island *island) {
    const Mover *movers = island->arena->movers.items;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        if (!constraint->link && constraint->joinedAt == island->now &&
            touchSeverally(&movers[constraint->ends[0]].geometry,
                           &movers[constraint->ends[1]].geometry))
            return true;
    }
    return false;
}

// Solves for the least change that meets the rows. One much larger than what it mends means that
// the constraints contradict each other, and is not taken.
static bool findCorrection(Island *island, double negligible) {
    Solver *solver = &island->solver;
    double worst = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        worst = greater(worst, fabs(solver->rows.items[i].target));
    if (worst <= negligible || !solverSolve(solver, negligible / 16)) return false;
    double most = (passesJoint(island) ? 4 : 1e3) * worst;
    for (size_t i = 0; i < island->members.count; i++)
        if (fabs(solver->motion.items[i].at[0]) + fabs(solver->motion.items[i].at[1]) > most)
            return false;
    return true;
}

// Mostly nothing is off, and then no rows need be made.
static bool hasDrifted(const Island *island, bool moving, double negligible) {
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        const Gap *gap = &constraint->gap;
        if (constraintYields(constraint)) continue;
        if (fabs(moving ? gap->rate : gap->distance) > negligible ||
            (moving && constraint->grip == GRIP_STUCK && fabs(gap->slip) > negligible))
            return true;
    }
    return false;
}

static void projectPositions(Island *island, double negligible) {
    if (!hasDrifted(island, false, negligible)) return;
    if (!islandBeginRows(island)) return;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint) || constraint->redundant) continue;
        if (constraint->link && constraint->joint.driven) continue;
        double mendable = constraint->link ? jointSlack(&constraint->joint) + 4 * constraint->skin
                                           : 4 * constraint->skin;
        double distance = constraint->gap.distance;
        islandAddRow(island, constraint, true)->target = fabs(distance) <= mendable ? -distance : 0;
    }
    if (!findCorrection(island, negligible)) return;
    for (size_t i = 0; i < island->members.count; i++) {
        Mover *mover = memberMover(island, &island->members.items[i]);
        const double *change = island->solver.motion.items[i].at;
        mover->position = vecAdd(mover->position, (Vec){change[0], change[1]});
        mover->angle += change[2];
        island->members.items[i].collider.motion = moverMotion(mover);
    }
    islandMeasure(island);
}

static void projectVelocities(Island *island, double negligible) {
    if (!hasDrifted(island, true, negligible)) return;
    if (!islandBeginRows(island)) return;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint) || constraint->redundant) continue;
        islandAddRow(island, constraint, true)->target = -constraint->gap.rate;
        if (constraint->grip == GRIP_STUCK && constraint->material.staticFriction > 0 &&
            constraint->normal > 0)
            islandAddTangentRow(island, constraint, ROW_BOUNDED)->target = -constraint->gap.slip;
    }
    if (!findCorrection(island, negligible)) return;
    if (island->following)
        island->arena->tick->ledger.work += followingRowWork(island) + followingReelWork(island);
    for (size_t i = 0; i < island->solver.rows.count; i++) {
        const SolverRow *row = &island->solver.rows.items[i];
        island->arena->tick->ledger.heat += row->amount * row->target / 2;
    }
    for (size_t i = 0; i < island->members.count; i++) {
        Motion *motion = &island->members.items[i].collider.motion;
        const double *change = island->solver.motion.items[i].at;
        motion->velocity = vecAdd(motion->velocity, (Vec){change[0], change[1]});
        motion->spin += change[2];
    }
    islandCommit(island);
    island->measured = false;
}

void islandProject(Island *island) {
    double dt = island->arena->tick->dt;
    double skin = INFINITY;
    islandMeasure(island);
    island->measured = !holdingHasBrake(island); // which may yet stop its body
    islandFindRedundant(island);
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint)) continue;
        skin = lesser(skin, constraint->skin);
        if (constraint->link) continue;
        constraint->grip =
            fabs(constraint->gap.slip) * dt > constraint->skin ? GRIP_SLIDING : GRIP_STUCK;
        constraint->slides = constraint->gap.slip < 0 ? -1 : 1;
    }
    if (skin == INFINITY) return;
    // Readings are of the place as it stands. Near a singular one, the least move changes them.
    if (!island->arena->tick->readings) projectPositions(island, 1e-4 * skin);
    projectVelocities(island, 1e-4 * skin / dt);
}
