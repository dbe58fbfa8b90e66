#include "core/exact/plan.h"

#include "core/engine/path.h"
#include "core/exact/dynamics.h"
#include "core/exact/rungekutta.h"
#include "core/forces.h"

static bool feelsDrag(const Body *body) {
    return bodyHasDrag(body) || body->damping != 0;
}

bool planFlight(const Cluster *cluster, Index index) {
    const Arena *arena = cluster->arena;
    Mover *mover = &arena->movers.items[index];
    const Body *body = arenaBody(arena, index);
    bool accurate = mover->role == ROLE_ACCURATE;
    if (mover->ties != NO_INDEX || cluster->attracting || (accurate && feelsDrag(body)))
        return false;
    mover->acceleration =
        accurate ? steadyAcceleration(body, &arena->tick->world->settings) : (Vec){0, 0};
    mover->until = arena->tick->dt;
    mover->curved = false;
    mover->leaning &= !accurate;
    if (mover->curve != NO_INDEX) arena->curves.items[mover->curve] = (Curve){.stride = INFINITY};
    return true;
}

void planCutParted(Cluster *cluster) {
    clusterMeasure(cluster);
    for (size_t i = cluster->bonds.count; i-- > 0;) {
        const Bond *bond = &cluster->bonds.items[i];
        const Tie *tie = bondTie(cluster, bond);
        if (tie->link) continue;
        Party a = clusterParty(cluster, tie->contact.a);
        Party b = clusterParty(cluster, tie->contact.b);
        if (bond->gap.distance > 2 * tie->skin ||
            bond->gap.rate * cluster->arena->tick->dt > tie->skin ||
            contactLeeway(&tie->contact, &a, &b) < -3 * tie->skin)
            clusterCut(cluster, i);
    }
}

// How far a row's unmet acceleration would take it in a tick.
static double strayOf(const Cluster *cluster, const Row *row) {
    double dt = cluster->arena->tick->dt;
    return (rowMeasure(&cluster->solver, row) - row->target) * dt * dt;
}

// Where static friction cannot hold, kinetic friction takes over, which may free others in turn.
static bool findGrips(Cluster *cluster) {
    for (bool changed = true; changed;) {
        if (!clusterAccelerate(cluster, 0)) return false;
        changed = false;
        for (size_t i = 0; i < cluster->bonds.count; i++) {
            const Bond *bond = &cluster->bonds.items[i];
            Tie *tie = bondTie(cluster, bond);
            if (tie->link || !bond->rubs || tie->grip != GRIP_STUCK) continue;
            if (fabs(strayOf(cluster, &cluster->solver.rows.items[bond->row + 1])) <= tie->skin)
                continue;
            tie->grip = GRIP_BREAKING;
            changed |= tie->surface.friction < tie->surface.staticFriction;
        }
    }
    return true;
}

// A contact that carries no force ends, so that the next impact passes through a row of touching
// balls one at a time. One just made is kept, so that a dead impact is not repeated without end.
static void cutSlack(Cluster *cluster) {
    for (size_t i = cluster->bonds.count; i-- > 0;) {
        const Bond *bond = &cluster->bonds.items[i];
        Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        tie->force = tie->meanForce = bondForce(cluster, bond);
        if (tie->link) continue;
        const Row *row = &cluster->solver.rows.items[bond->row];
        double dt = cluster->arena->tick->dt;
        bool slack = tie->normal * row->softness * dt * dt <= 1e-4 * tie->skin;
        if (slack && (tie->joinedAt < cluster->now || strayOf(cluster, row) > tie->skin))
            clusterCut(cluster, i);
    }
}

static double travelOf(const Triple *rates, const Mover *mover, double time) {
    return (fabs(rates->at[0]) + fabs(rates->at[1]) + fabs(rates->at[2]) * moverSize(mover)) * time;
}

// Whether contacts or drag have slowed the whole cluster to less than a skin a tick.
static bool isDyingOut(const Cluster *cluster) {
    double dt = cluster->arena->tick->dt;
    bool moves = false;
    bool resisted = false;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Link *link = bondTie(cluster, &cluster->bonds.items[i])->link;
        resisted |= !link || link->linearDrag > 0;
    }
    for (size_t i = 0; i < cluster->members.count; i++) {
        const Member *member = &cluster->members.items[i];
        const Mover *mover = member->party.mover;
        double skin = skinOf(mover, mover, dt);
        double travel = travelOf(&member->speeds[0], mover, dt);
        if (travel > skin || travelOf(&member->speedUps[0], mover, dt * dt) > skin) return false;
        moves |= travel > 0;
        resisted |= feelsDrag(arenaBody(cluster->arena, member->party.index));
    }
    return moves && resisted;
}

static bool isBalanced(const Cluster *cluster) {
    for (size_t i = 0; i < cluster->members.count; i++) {
        const Member *member = &cluster->members.items[i];
        const Mover *mover = member->party.mover;
        if (travelOf(&member->speeds[0], mover, 1) > 0 ||
            travelOf(&member->speedUps[0], mover, 1) > 1e-9 * member->forces)
            return false;
    }
    return true;
}

// Stops the cluster if it would then stay stopped; else leaves it as it was.
static bool tryStopping(Cluster *cluster, bool *stopped) {
    for (size_t i = 0; i < cluster->members.count; i++) {
        Motion *motion = &cluster->members.items[i].party.motion;
        motion->velocity = (Vec){0, 0};
        motion->spin = 0;
    }
    if (!clusterAccelerate(cluster, 0)) return false;
    *stopped = isBalanced(cluster);
    if (*stopped) return true;
    for (size_t i = 0; i < cluster->members.count; i++)
        cluster->members.items[i].party.motion = moverMotion(cluster->members.items[i].party.mover);
    return clusterAccelerate(cluster, 0);
}

static void holdStill(Cluster *cluster) {
    clusterCommit(cluster);
    for (size_t i = 0; i < cluster->members.count; i++) {
        Mover *mover = memberMover(cluster, &cluster->members.items[i]);
        mover->acceleration = (Vec){0, 0};
        mover->curved = false;
        mover->until = cluster->arena->tick->dt;
        if (mover->curve != NO_INDEX)
            cluster->arena->curves.items[mover->curve] = (Curve){.stride = INFINITY};
    }
}

// Whether by this time a contact has stopped sliding, begun to, or run off its face.
static bool tiesChangeBy(Cluster *cluster, double time) {
    const Arena *arena = cluster->arena;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Tie *tie = bondTie(cluster, &cluster->bonds.items[i]);
        if (tie->link) continue;
        Party ends[2] = {{.index = tie->contact.a}, {.index = tie->contact.b}};
        for (int end = 0; end < 2; end++) {
            ends[end].mover = &arena->movers.items[ends[end].index];
            ends[end].motion = pathMotion(arena, ends[end].mover, time);
        }
        cluster->solver.work += 100;
        if (contactLeeway(&tie->contact, &ends[0], &ends[1]) < -4 * tie->skin) return true;
        if (tie->surface.staticFriction == 0 || tie->grip == GRIP_BREAKING) continue;
        double slip = contactGap(&tie->contact, &ends[0], &ends[1]).slip;
        if (tie->grip == GRIP_SLIDING ? tie->slides * slip < 0
                                      : fabs(slip) * arena->tick->dt > 2 * tie->skin)
            return true;
    }
    return false;
}

static void endWhereTiesChange(Cluster *cluster) {
    double before = cluster->now;
    double end = cluster->members.items[0].party.mover->until;
    double after = (before + end) / 2;
    if (!tiesChangeBy(cluster, after)) {
        before = after;
        after = end;
        if (!tiesChangeBy(cluster, after)) return;
    }
    for (int i = 0; i < 48; i++) {
        double middle = (before + after) / 2;
        if (tiesChangeBy(cluster, middle))
            after = middle;
        else
            before = middle;
    }
    for (size_t i = 0; i < cluster->members.count; i++)
        memberMover(cluster, &cluster->members.items[i])->until = after;
}

static void markMembers(Cluster *cluster) {
    Mover *movers = cluster->arena->movers.items;
    for (size_t i = 0; i < cluster->members.count; i++) {
        Mover *mover = memberMover(cluster, &cluster->members.items[i]);
        mover->leaning &= mover->role == ROLE_LINE;
    }
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Tie *tie = bondTie(cluster, &cluster->bonds.items[i]);
        Mover *ends[] = {&movers[tie->contact.a], &movers[tie->contact.b]};
        for (int end = 0; end < 2 && !tieIsSpring(tie); end++) {
            ends[end]->deflected = true;
            ends[end]->leaning |= !tie->link && ends[end]->role == ROLE_ACCURATE;
        }
    }
}

bool planCluster(Cluster *cluster) {
    if (clusterIsTooLarge(cluster)) return false;
    clusterTrue(cluster);
    if (!findGrips(cluster)) return false;
    bool still = isBalanced(cluster);
    if (!still && isDyingOut(cluster) && !tryStopping(cluster, &still)) return false;
    cutSlack(cluster);
    markMembers(cluster);
    if (still || cluster->now >= cluster->arena->tick->dt) {
        holdStill(cluster);
        return true;
    }
    if (!clusterStride(cluster)) return false;
    endWhereTiesChange(cluster);
    return true;
}
