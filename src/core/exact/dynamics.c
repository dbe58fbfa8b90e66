#include "core/exact/dynamics.h"

#include "core/engine/path.h"
#include "core/forces.h"

static void addAcceleration(Cluster *cluster, Index slot, Vec acceleration) {
    Triple *sum = &cluster->solver.motion.items[slot];
    sum->at[0] += acceleration.x;
    sum->at[1] += acceleration.y;
    cluster->members.items[slot].forces += fabs(acceleration.x) + fabs(acceleration.y);
}

// A line's forces are already in its line.
static void addForce(Cluster *cluster, const Mover *mover, Vec force) {
    if (mover->role == ROLE_ACCURATE)
        addAcceleration(cluster, mover->slot, vecScale(force, mover->inverseMass));
}

static void addOwnForces(Cluster *cluster, Index slot, int stage) {
    Member *member = &cluster->members.items[slot];
    const Motion *motion = &member->party.motion;
    member->forces = member->heating[stage] = 0;
    if (member->party.mover->role != ROLE_ACCURATE) return;
    const Settings *settings = &cluster->arena->tick->world->settings;
    const Body *body = arenaBody(cluster->arena, member->party.index);
    addAcceleration(cluster, slot, steadyAcceleration(body, settings));
    if (!bodyHasDrag(body) && body->damping == 0) return;
    double rate = dampingRate(body, settings);
    Vec drag =
        vecAddScaled(dragForce(body, motion->velocity), motion->velocity, -body->mass * rate);
    addForce(cluster, member->party.mover, drag);
    cluster->solver.motion.items[slot].at[2] = -rate * motion->spin;
    member->heating[stage] =
        rate * bodyInertia(body) * motion->spin * motion->spin - vecDot(drag, motion->velocity);
}

// A tie's heat is booked on an end that moves.
static void addHeating(Cluster *cluster, const Tie *tie, int stage, double power) {
    const Mover *movers = cluster->arena->movers.items;
    Index slot = movers[tie->contact.a].slot;
    cluster->members.items[slot != NO_INDEX ? slot : movers[tie->contact.b].slot].heating[stage] +=
        power;
}

static void addSpring(Cluster *cluster, const Tie *tie, int stage) {
    Party a = clusterParty(cluster, tie->contact.a);
    Party b = clusterParty(cluster, tie->contact.b);
    SpringPull pull = springPull(tie->link, vecSub(b.motion.position, a.motion.position),
                                 vecSub(b.motion.velocity, a.motion.velocity));
    addForce(cluster, a.mover, pull.force);
    addForce(cluster, b.mover, vecScale(pull.force, -1));
    addHeating(cluster, tie, stage, pull.heating);
    // At its own length a spring's pull is the difference of two large numbers.
    const Mover *ends[] = {a.mover, b.mover};
    for (int end = 0; end < 2; end++)
        if (ends[end]->role == ROLE_ACCURATE)
            cluster->members.items[ends[end]->slot].forces +=
                tie->link->stiffness * tie->link->length * ends[end]->inverseMass;
}

static Vec placeOf(const Cluster *cluster, const Mover *mover) {
    if (mover->slot == NO_INDEX) return mover->position;
    return cluster->members.items[mover->slot].party.motion.position;
}

static void addAttraction(Cluster *cluster) {
    const Arena *arena = cluster->arena;
    const Mover *movers = arena->movers.items;
    for (Index a = 0; a < arena->bodyCount; a++) {
        for (Index b = 0; b < a; b++) {
            Vec apart = vecSub(placeOf(cluster, &movers[b]), placeOf(cluster, &movers[a]));
            Vec force = attractionForce(&arena->tick->world->settings, arenaBody(arena, a),
                                        arenaBody(arena, b), apart);
            addForce(cluster, &movers[a], force);
            addForce(cluster, &movers[b], vecScale(force, -1));
        }
    }
    cluster->solver.work += 4 * (uint64_t)arena->bodyCount * arena->bodyCount;
}

// A tie keeps its length, so the second derivative of its gap is zero. A contact can only push, and
// its friction stays within mu times that push.
static void addTieRows(Cluster *cluster, Bond *bond) {
    const Tie *tie = bondTie(cluster, bond);
    Row *row = clusterAddRow(cluster, bond, true, tie->link ? ROW_HOLDS : ROW_PUSHES);
    row->target = -bond->gap.rateBias;
    row->amount = tie->normal;
    double friction = tie->grip == GRIP_STUCK ? tie->surface.staticFriction : tie->surface.friction;
    if (friction == 0) return;
    bool sliding = tie->grip == GRIP_SLIDING;
    row = clusterAddRow(cluster, bond, false, sliding ? ROW_SLIDES : ROW_GRIPS);
    row->target = -bond->gap.slipBias;
    row->amount = tie->tangent;
    row->friction = sliding ? -tie->slides * friction : friction;
}

static void readTieRows(Cluster *cluster, const Bond *bond, int stage) {
    Tie *tie = bondTie(cluster, bond);
    const Row *row = &cluster->solver.rows.items[bond->row];
    tie->normal = row->amount;
    tie->tangent = bond->rubs ? row[1].amount : 0;
    if (tie->grip != GRIP_STUCK) addHeating(cluster, tie, stage, -tie->tangent * bond->gap.slip);
    for (int end = 0; end < 2; end++)
        if (row->slots[end] < cluster->members.count)
            cluster->members.items[row->slots[end]].forces +=
                fabs(tie->normal) * cluster->solver.inverse.items[row->slots[end]].at[0];
}

bool clusterAccelerate(Cluster *cluster, int stage) {
    if (!clusterBeginRows(cluster)) return false;
    clusterMeasure(cluster);
    for (Index slot = 0; slot < cluster->members.count; slot++)
        addOwnForces(cluster, slot, stage);
    if (cluster->attracting) addAttraction(cluster);
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Bond *bond = &cluster->bonds.items[i];
        if (tieIsSpring(bondTie(cluster, bond)))
            addSpring(cluster, bondTie(cluster, bond), stage);
        else
            addTieRows(cluster, bond);
    }
    if (!solverSolve(&cluster->solver, 0)) return false;
    for (size_t i = 0; i < cluster->bonds.count; i++)
        if (!tieIsSpring(bondTie(cluster, &cluster->bonds.items[i])))
            readTieRows(cluster, &cluster->bonds.items[i], stage);
    for (Index slot = 0; slot < cluster->members.count; slot++) {
        Member *member = &cluster->members.items[slot];
        const Motion *motion = &member->party.motion;
        member->speeds[stage] = (Triple){{motion->velocity.x, motion->velocity.y, motion->spin}};
        member->speedUps[stage] = cluster->solver.motion.items[slot];
    }
    cluster->solver.work += 60 * cluster->members.count;
    return true;
}

Vec bondForce(const Cluster *cluster, const Bond *bond) {
    const Tie *tie = bondTie(cluster, bond);
    return vecRotate((Vec){tie->normal, tie->tangent}, bond->gap.normal);
}

// Solves for the least change that meets the rows. One much larger than what it mends means that
// the ties contradict each other, and is not taken.
static bool findCorrection(Cluster *cluster, double negligible) {
    Solver *solver = &cluster->solver;
    double worst = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        worst = greater(worst, fabs(solver->rows.items[i].target));
    if (worst <= negligible || !solverSolve(solver, negligible / 16)) return false;
    for (size_t i = 0; i < cluster->members.count; i++)
        if (fabs(solver->motion.items[i].at[0]) + fabs(solver->motion.items[i].at[1]) > 1e3 * worst)
            return false;
    return true;
}

static void truePlaces(Cluster *cluster, double negligible) {
    if (!clusterBeginRows(cluster)) return;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Bond *bond = &cluster->bonds.items[i];
        const Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        double mendable = tie->link ? rodSlack(tie->link) + 4 * tie->skin : 4 * tie->skin;
        double distance = bond->gap.distance;
        clusterAddRow(cluster, bond, true, ROW_HOLDS)->target =
            fabs(distance) <= mendable ? -distance : 0;
    }
    if (!findCorrection(cluster, negligible)) return;
    for (size_t i = 0; i < cluster->members.count; i++) {
        Mover *mover = memberMover(cluster, &cluster->members.items[i]);
        const double *change = cluster->solver.motion.items[i].at;
        mover->position = vecAdd(mover->position, (Vec){change[0], change[1]});
        mover->angle += change[2];
        cluster->members.items[i].party.motion = moverMotion(mover);
    }
    clusterMeasure(cluster);
}

static void trueSpeeds(Cluster *cluster, double negligible) {
    if (!clusterBeginRows(cluster)) return;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Bond *bond = &cluster->bonds.items[i];
        const Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        clusterAddRow(cluster, bond, true, ROW_HOLDS)->target = -bond->gap.rate;
        if (tie->grip == GRIP_STUCK && tie->surface.staticFriction > 0 && tie->normal > 0)
            clusterAddRow(cluster, bond, false, ROW_HOLDS)->target = -bond->gap.slip;
    }
    if (!findCorrection(cluster, negligible)) return;
    for (size_t i = 0; i < cluster->solver.rows.count; i++) {
        const Row *row = &cluster->solver.rows.items[i];
        cluster->arena->tick->ledger.heat += row->amount * row->target / 2;
    }
    for (size_t i = 0; i < cluster->members.count; i++) {
        Motion *motion = &cluster->members.items[i].party.motion;
        const double *change = cluster->solver.motion.items[i].at;
        motion->velocity = vecAdd(motion->velocity, (Vec){change[0], change[1]});
        motion->spin += change[2];
    }
    clusterCommit(cluster);
}

void clusterTrue(Cluster *cluster) {
    double dt = cluster->arena->tick->dt;
    double skin = INFINITY;
    clusterMeasure(cluster);
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Bond *bond = &cluster->bonds.items[i];
        Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        skin = lesser(skin, tie->skin);
        tie->grip = fabs(bond->gap.slip) * dt > tie->skin ? GRIP_SLIDING : GRIP_STUCK;
        tie->slides = bond->gap.slip < 0 ? -1 : 1;
    }
    if (skin == INFINITY) return;
    truePlaces(cluster, 1e-4 * skin);
    trueSpeeds(cluster, 1e-4 * skin / dt);
}
