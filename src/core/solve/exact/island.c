#include "core/solve/exact/island.h"

#include "core/model/notes.h"
#include "core/solve/path.h"
#include "core/solve/ring.h"

// The constraints' forces have acted on the body from the start of its path until now.
static void noteConstraints(const Island *island, Index index, StepRecord *record) {
    const Arena *arena = island->arena;
    double since = arena->movers.items[index].since;
    FOR_EACH_CONSTRAINT(island->constraints, arena, index, t) {
        const Constraint *constraint = &island->constraints->all.items[t];
        int end = constraintEndOf(constraint, index);
        if (constraint->link) {
            if (since == 0 && !arena->tick->world->clock.midway && !constraint->joint.elastic)
                noteForce(record, &linkClass(constraint->link)->force, constraint->link->id,
                          constraint->forces[end]);
            continue;
        }
        double way = end == 1 ? 1 : -1;
        Collider a = islandCollider(island, constraint->contact.a);
        Collider b = islandCollider(island, constraint->contact.b);
        ringAlign(island->arena, &a, &b);
        Vec normal = contactGap(&constraint->contact, &a, &b).normal;
        noteContact(record,
                    (ContactRecord){
                        .other = arenaId(arena, constraint->ends[1 - end]),
                        .lasting = true,
                        .seconds = since,
                        .normal = vecScale(normal, way),
                        .impulse = vecScale(constraint->meanForce, way * (island->now - since)),
                    });
    }
}

static void enlist(Island *island, Index index) {
    Arena *arena = island->arena;
    Mover *mover = &arena->movers.items[index];
    if (mover->role == ROLE_STILL || mover->slot != NO_INDEX) return;
    if (!tickAllocated(arena->tick, listReserve(&island->members, island->members.count + 1)))
        return;
    StepRecord *record = tickRecord(arena->tick, arenaId(arena, index));
    if (record && island->now > mover->since) noteConstraints(island, index, record);
    // The mover will forget this, but it says how hard a tipping corner presses.
    double angularAcceleration = pathAngularAcceleration(arena, mover, island->now);
    if (mover->curved) arena->curves.items[mover->curve].angularAcceleration = angularAcceleration;
    pathAdvance(arena, index, island->now);
    mover->slot = (Index)island->members.count++;
    Collider *collider = &island->members.items[mover->slot].collider;
    *collider = moverCollider(mover, index);
    island->members.items[mover->slot].varies =
        bodyForcesVary(arena->tick->world, arenaBody(arena, index));
    collider->motion.angularAcceleration = angularAcceleration;
}

void islandHold(Island *island, Index index) {
    if (index == NO_INDEX || island->constraints->all.items[index].gathered) return;
    if (tickAllocated(island->arena->tick, listPush(&island->held, index)))
        island->constraints->all.items[index].gathered = true;
}

// The next of those whose formulas read each other.
static void enlistCoupled(Island *island, Index index) {
    const Index *rings = island->arena->tick->followers->rings.items;
    do
        index = rings[index];
    while (island->arena->movers.items[index].crowded);
    enlist(island, index);
}

void islandGather(Island *island, Index mover) {
    const Arena *arena = island->arena;
    size_t next = island->members.count;
    island->time = island->now;
    enlist(island, mover);
    for (Index i = 0; island->mutual && next < island->members.count && i < arena->bodyCount; i++)
        if (!arena->movers.items[i].crowded) enlist(island, i);
    for (; next < island->members.count; next++) {
        Index index = island->members.items[next].collider.index;
        if (arena->movers.items[index].followed) enlistCoupled(island, index);
        FOR_EACH_CONSTRAINT(island->constraints, arena, index, t) {
            islandHold(island, t);
            const Constraint *constraint = &island->constraints->all.items[t];
            for (int end = 0; end < constraint->endCount; end++)
                enlist(island, constraint->ends[end]);
        }
    }
}

void islandCut(Island *island, size_t index) {
    constraintsCut(island->constraints, island->arena, island->held.items[index]);
    island->held.items[index] = island->held.items[--island->held.count];
}

void islandRelease(Island *island) {
    for (size_t i = 0; i < island->members.count; i++)
        memberMover(island, &island->members.items[i])->slot = NO_INDEX;
    for (size_t i = 0; i < island->held.count; i++)
        islandConstraint(island, i)->gathered = false;
    island->members.count = island->held.count = island->redundancy.stresses.count = 0;
}

HandOverReason islandTooLarge(const Island *island) {
    IslandSize size = {0};
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        const JointRow *row = &constraint->joint;
        size.contacts += !constraint->link;
        if (!constraint->link || row->elastic) continue;
        size.jointRows += rowSide(row) == 0;
        size.stopRows += rowSide(row) != 0 && rowSide(row) * row->error <= jointSlack(row);
    }
    return handOverForSize(size);
}

Collider islandCollider(const Island *island, Index index) {
    const Mover *mover = &island->arena->movers.items[index];
    if (mover->slot != NO_INDEX) return island->members.items[mover->slot].collider;
    return (Collider){index, &mover->geometry, pathMotion(island->arena, mover, island->now)};
}

// The same without a copy, but that of a member must be left as it is.
static inline const Collider *colliderOf(const Island *island, Index index, Collider *room) {
    const Mover *mover = &island->arena->movers.items[index];
    if (mover->slot != NO_INDEX) return &island->members.items[mover->slot].collider;
    *room = islandCollider(island, index);
    return room;
}

static Gap gapOf(const Island *island, const Contact *contact) {
    Collider room[2];
    const Collider *a = colliderOf(island, contact->a, &room[0]);
    const Collider *b = colliderOf(island, contact->b, &room[1]);
    if (vecIsZero(island->arena->ring)) return contactGap(contact, a, b);
    Collider image = *b;
    ringAlign(island->arena, a, &image);
    return contactGap(contact, a, &image);
}

static inline const Motion *motionOf(const Island *island, Index index, Motion *room) {
    const Mover *mover = &island->arena->movers.items[index];
    if (mover->slot != NO_INDEX) return &island->members.items[mover->slot].collider.motion;
    *room = pathMotion(island->arena, mover, island->time);
    return room;
}

LinkState islandLinkState(const Island *island, const Link *link, Motion others[MAX_LINK_BODIES]) {
    const Arena *arena = island->arena;
    LinkState state = {arena->tick->world, link, island->time, {NULL}};
    Index ends[MAX_LINK_BODIES];
    for (int end = arenaLinkEnds(arena, link, ends); end-- > 0;)
        state.ends[end] = motionOf(island, ends[end], &others[end]);
    return state;
}

int islandLinkRows(Island *island, const Link *link, JointRow rows[MAX_LINK_ROWS]) {
    if (!linkClass(link)->textbook)
        budgetSpend(&island->solver.budget, COST_LINK, 1 + (uint64_t)link->route.count);
    Motion others[MAX_LINK_BODIES];
    LinkState state = islandLinkState(island, link, others);
    return linkStateRows(&state, rows);
}

static bool isPlainPair(const Link *link, const JointRow *row) {
    Id bodies[MAX_LINK_BODIES];
    return linkBodies(link, bodies) == 2 && row->termCount == 2 && row->terms[0].end == 0 &&
           row->terms[1].end == 1;
}

void islandMeasure(Island *island) {
    const Link *measured = NULL; // a link's rows mostly follow each other
    JointRow rows[MAX_LINK_ROWS];
    LinkState state = {island->arena->tick->world, NULL, island->time, {NULL}};
    Motion others[2];
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (!constraint->link) {
            constraint->gap = gapOf(island, &constraint->contact);
            continue;
        }
        JointRow *row = &constraint->joint;
        if (constraint->sole) {
            state.link = constraint->link;
            for (int end = 0; end < 2; end++)
                state.ends[end] = motionOf(island, constraint->ends[end], &others[end]);
            linkStateRows(&state, row);
            budgetSpend(&island->solver.budget, COST_LINK, !linkClass(state.link)->textbook);
        } else {
            if (constraint->link != measured)
                constraint->sole = islandLinkRows(island, constraint->link, rows) == 1 &&
                                   isPlainPair(constraint->link, rows);
            measured = constraint->link;
            *row = rows[constraint->linkRow];
        }
        constraint->gap.distance = row->error;
        constraint->gap.rate = row->rate;
        constraint->gap.rateBias = row->bias;
    }
    budgetSpend(&island->solver.budget, COST_MEASURE, island->held.count);
}

void islandFindRedundant(Island *island) {
    budgetSpend(&island->solver.budget, COST_ELIMINATION,
                redundancyFind(&island->redundancy, island->arena, island->constraints,
                               island->held.items, island->held.count, island->members.count));
}

void islandCommit(Island *island) {
    for (size_t i = 0; i < island->members.count; i++) {
        const Motion *motion = &island->members.items[i].collider.motion;
        Mover *mover = memberMover(island, &island->members.items[i]);
        mover->position = motion->position;
        mover->velocity = motion->velocity;
        mover->angle = motion->angle;
        mover->spin = motion->spin;
    }
}

bool islandBeginRows(Island *island) {
    Solver *solver = &island->solver;
    size_t count = island->members.count;
    solver->rows.count = 0;
    if (!tickAllocated(island->arena->tick, listResize(&solver->motion, count + 1) &&
                                                listResize(&solver->inverse, count + 1) &&
                                                listReserve(&solver->rows, 2 * island->held.count)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Mover *mover = colliderMover(&island->members.items[i].collider);
        solver->inverse.items[i] =
            (Triple){{mover->inverseMass, mover->inverseMass, mover->inverseInertia}};
        solver->motion.items[i] = (Triple){{0}};
    }
    solver->inverse.items[count] = solver->motion.items[count] = (Triple){{0}};
    return true;
}

static uint32_t slotOf(const Island *island, Index mover) {
    Index slot = island->arena->movers.items[mover].slot;
    return slot == NO_INDEX ? (uint32_t)island->members.count : slot;
}

static SolverRow *addRow(Island *island, const Constraint *constraint) {
    SolverRow *row = &island->solver.rows.items[island->solver.rows.count++];
    row->endCount = constraint->endCount;
    for (int end = 0; end < constraint->endCount; end++)
        row->slots[end] = slotOf(island, constraint->ends[end]);
    row->target = row->friction = row->amount = 0;
    row->lower = -INFINITY;
    row->upper = INFINITY;
    row->kind = ROW_BOUNDED;
    return row;
}

static void aimAlong(SolverRow *row, const Gap *gap, Vec along) {
    row->along[0] = (Triple){{-along.x, -along.y, -vecCross(gap->armA, along)}};
    row->along[1] = (Triple){{along.x, along.y, vecCross(gap->armB, along)}};
}

SolverRow *islandAddRow(Island *island, Constraint *constraint, bool held) {
    constraint->row = (Index)island->solver.rows.count;
    constraint->rubs = false;
    SolverRow *row = addRow(island, constraint);
    if (constraint->link) {
        const JointRow *joint = &constraint->joint;
        for (int end = 0; end < joint->termCount; end++) {
            const RowTerm *term = &joint->terms[end];
            row->along[end] = (Triple){{term->linear.x, term->linear.y, term->angular}};
        }
        if (!held) row->lower = joint->lower;
        if (!held) row->upper = joint->upper;
        if (constraint->grip == GRIP_SLIDING)
            row->lower = row->upper = -constraint->slides * joint->upper;
        return row;
    }
    aimAlong(row, &constraint->gap, constraint->gap.normal);
    if (!held) row->lower = 0;
    // A ball's normal passes through its centre; rounding must not set it spinning.
    for (int end = 0; end < 2; end++)
        if (moverIsRound(&island->arena->movers.items[constraint->ends[end]]))
            row->along[end].at[2] = 0;
    return row;
}

SolverRow *islandAddTangentRow(Island *island, Constraint *constraint, RowKind kind) {
    constraint->rubs = true;
    SolverRow *row = addRow(island, constraint);
    aimAlong(row, &constraint->gap, vecPerp(constraint->gap.normal));
    row->kind = kind;
    return row;
}

void islandFree(Island *island) {
    listFree(&island->members);
    listFree(&island->held);
    listFree(&island->points);
    redundancyFree(&island->redundancy);
    solverFree(&island->solver);
}

size_t islandBytes(const Island *island) {
    return listBytes(&island->members) + listBytes(&island->held) + listBytes(&island->points) +
           redundancyBytes(&island->redundancy) + solverBytes(&island->solver);
}
