#include "core/exact/cluster.h"

#include "core/engine/path.h"
#include "core/notes.h"

// The ties' forces have acted on the body from the start of its path until now.
static void noteTies(const Cluster *cluster, Index index, StepRecord *record) {
    const Arena *arena = cluster->arena;
    double since = arena->movers.items[index].since;
    FOR_EACH_TIE(cluster->ties, arena, index, t) {
        const Tie *tie = &cluster->ties->all.items[t];
        double way = tie->contact.b == index ? 1 : -1;
        if (tieIsSpring(tie)) continue;
        if (tie->link) {
            if (since == 0) noteForce(record, FORCE_ROD, tie->link->id, vecScale(tie->force, way));
            continue;
        }
        Party a = clusterParty(cluster, tie->contact.a);
        Party b = clusterParty(cluster, tie->contact.b);
        Vec normal = contactGap(&tie->contact, &a, &b).normal;
        noteContact(record, (ContactRecord){
                                .other = arenaId(arena, way > 0 ? a.index : b.index),
                                .lasting = true,
                                .seconds = since,
                                .normal = vecScale(normal, way),
                                .impulse = vecScale(tie->meanForce, way * (cluster->now - since)),
                            });
    }
}

static void enlist(Cluster *cluster, Index index) {
    Arena *arena = cluster->arena;
    Mover *mover = &arena->movers.items[index];
    if (mover->role == ROLE_STILL || mover->slot != NO_INDEX) return;
    if (!tickAllocated(arena->tick, listReserve(&cluster->members, cluster->members.count + 1)))
        return;
    StepRecord *record = tickRecord(arena->tick, arenaId(arena, index));
    if (record && cluster->now > mover->since) noteTies(cluster, index, record);
    // The mover will forget this, but it says how hard a tipping corner presses.
    double spinUp = mover->curved ? pathMotion(arena, mover, cluster->now).spinUp : 0;
    pathAdvance(arena, index, cluster->now);
    mover->slot = (Index)cluster->members.count++;
    Party *party = &cluster->members.items[mover->slot].party;
    *party = (Party){index, mover, moverMotion(mover)};
    party->motion.spinUp = spinUp;
}

void clusterBond(Cluster *cluster, Index index) {
    if (index == NO_INDEX || cluster->ties->all.items[index].gathered) return;
    if (tickAllocated(cluster->arena->tick, listPush(&cluster->bonds, (Bond){.tie = index})))
        cluster->ties->all.items[index].gathered = true;
}

void clusterGather(Cluster *cluster, Index mover) {
    const Arena *arena = cluster->arena;
    size_t next = cluster->members.count;
    enlist(cluster, mover);
    for (Index i = 0; cluster->attracting && next < cluster->members.count && i < arena->bodyCount;
         i++)
        enlist(cluster, i);
    for (; next < cluster->members.count; next++) {
        Index index = cluster->members.items[next].party.index;
        FOR_EACH_TIE(cluster->ties, arena, index, t) {
            clusterBond(cluster, t);
            enlist(cluster, cluster->ties->all.items[t].contact.a);
            enlist(cluster, cluster->ties->all.items[t].contact.b);
        }
    }
}

void clusterCut(Cluster *cluster, size_t bond) {
    tiesCut(cluster->ties, cluster->arena, cluster->bonds.items[bond].tie);
    cluster->bonds.items[bond] = cluster->bonds.items[--cluster->bonds.count];
}

void clusterRelease(Cluster *cluster) {
    for (size_t i = 0; i < cluster->members.count; i++)
        memberMover(cluster, &cluster->members.items[i])->slot = NO_INDEX;
    for (size_t i = 0; i < cluster->bonds.count; i++)
        bondTie(cluster, &cluster->bonds.items[i])->gathered = false;
    cluster->members.count = cluster->bonds.count = 0;
}

bool clusterIsTooLarge(const Cluster *cluster) {
    size_t contacts = 0;
    size_t rods = 0;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Link *link = bondTie(cluster, &cluster->bonds.items[i])->link;
        contacts += !link;
        rods += link && link->kind == LINK_ROD;
    }
    return contacts > MAX_CLUSTER_CONTACTS || rods > MAX_CLUSTER_RODS;
}

Party clusterParty(const Cluster *cluster, Index index) {
    const Mover *mover = &cluster->arena->movers.items[index];
    if (mover->slot != NO_INDEX) return cluster->members.items[mover->slot].party;
    return (Party){index, mover, pathMotion(cluster->arena, mover, cluster->now)};
}

// A rod joins two centres, so it has no arms.
static Gap rodGap(const Link *rod, const Motion *a, const Motion *b) {
    Vec apart = vecSub(b->position, a->position);
    Vec parting = vecSub(b->velocity, a->velocity);
    double length = vecLength(apart);
    Vec normal = vecDirection(apart, length);
    double swing = vecCross(normal, parting);
    return (Gap){.normal = normal,
                 .distance = length - rod->length,
                 .rate = vecDot(normal, parting),
                 .rateBias = length > 0 ? swing * swing / length : 0};
}

void clusterMeasure(Cluster *cluster) {
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Bond *bond = &cluster->bonds.items[i];
        const Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        Party a = clusterParty(cluster, tie->contact.a);
        Party b = clusterParty(cluster, tie->contact.b);
        bond->gap =
            tie->link ? rodGap(tie->link, &a.motion, &b.motion) : contactGap(&tie->contact, &a, &b);
    }
    cluster->solver.work += 60 * cluster->bonds.count;
}

void clusterCommit(Cluster *cluster) {
    for (size_t i = 0; i < cluster->members.count; i++) {
        const Motion *motion = &cluster->members.items[i].party.motion;
        Mover *mover = memberMover(cluster, &cluster->members.items[i]);
        mover->position = motion->position;
        mover->velocity = motion->velocity;
        mover->angle = motion->angle;
        mover->spin = motion->spin;
    }
}

bool clusterBeginRows(Cluster *cluster) {
    Solver *solver = &cluster->solver;
    size_t count = cluster->members.count;
    solver->rows.count = 0;
    if (!tickAllocated(cluster->arena->tick,
                       listResize(&solver->motion, count + 1) &&
                           listResize(&solver->inverse, count + 1) &&
                           listReserve(&solver->rows, 2 * cluster->bonds.count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Mover *mover = cluster->members.items[i].party.mover;
        solver->inverse.items[i] =
            (Triple){{mover->inverseMass, mover->inverseMass, mover->inverseInertia}};
        solver->motion.items[i] = (Triple){{0}};
    }
    solver->inverse.items[count] = solver->motion.items[count] = (Triple){{0}};
    return true;
}

static uint32_t slotOf(const Cluster *cluster, Index mover) {
    Index slot = cluster->arena->movers.items[mover].slot;
    return slot == NO_INDEX ? (uint32_t)cluster->members.count : slot;
}

Row *clusterAddRow(Cluster *cluster, Bond *bond, bool alongNormal, RowKind kind) {
    const Contact *contact = &bondTie(cluster, bond)->contact;
    Vec along = alongNormal ? bond->gap.normal : vecPerp(bond->gap.normal);
    if (alongNormal) bond->row = (Index)cluster->solver.rows.count;
    bond->rubs = !alongNormal;
    Row *row = &cluster->solver.rows.items[cluster->solver.rows.count++];
    *row = (Row){.slots = {slotOf(cluster, contact->a), slotOf(cluster, contact->b)},
                 .along = {{{-along.x, -along.y, -vecCross(bond->gap.armA, along)}},
                           {{along.x, along.y, vecCross(bond->gap.armB, along)}}},
                 .kind = kind};
    // A ball's normal passes through its centre; rounding must not set it spinning.
    const Mover *movers = cluster->arena->movers.items;
    if (alongNormal && movers[contact->a].outline == OUTLINE_BALL) row->along[0].at[2] = 0;
    if (alongNormal && movers[contact->b].outline == OUTLINE_BALL) row->along[1].at[2] = 0;
    return row;
}

void clusterFree(Cluster *cluster) {
    listFree(&cluster->members);
    listFree(&cluster->bonds);
    solverFree(&cluster->solver);
}

size_t clusterBytes(const Cluster *cluster) {
    return listBytes(&cluster->members) + listBytes(&cluster->bonds) +
           solverBytes(&cluster->solver);
}
