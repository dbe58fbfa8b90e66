#include "core/exact/impact.h"

#include "core/engine/blow.h"
#include "core/engine/path.h"

// The acceleration that a line's integrator gives it tick after tick, unless something holds it.
static Vec lineAcceleration(const Arena *arena, const Party *party) {
    if (party->mover->role != ROLE_LINE || party->mover->leaning) return (Vec){0, 0};
    const Settings *settings = &arena->tick->world->settings;
    const Body *body = arenaBody(arena, party->index);
    Vec acceleration = vecScale(body->force, 1 / body->mass);
    acceleration.y += settingsDown(settings) * bodyGravity(body, settings);
    return acceleration;
}

// Whether parting at this speed would come to anything: a skin's height, and a skin in a tick.
// This is where bouncing ends and lasting contact begins. A line gains a whole tick's speed at
// once, so for it the measure is what two ticks give.
static bool speedCounts(const Arena *arena, double speed, const Gap *gap, const Contact *contact,
                        const Party *a, const Party *b) {
    double dt = arena->tick->dt;
    double skin = skinOf(a->mover, b->mover, dt);
    double press = -gapAcceleration(gap, contact, a, b);
    double rise = skin - clamped(gap->distance, -2 * skin, 0); // from where it has sunk to
    if (speed * dt <= skin || speed * speed <= 2 * press * rise) return false;
    if (a->mover->role != ROLE_LINE && b->mover->role != ROLE_LINE) return true;
    Vec relative = vecSub(lineAcceleration(arena, b), lineAcceleration(arena, a));
    double linePress = vecDot(relative, gap->normal) * (a->index == contact->a ? -1 : 1);
    return speed > 2.001 * linePress * dt;
}

bool impactPlain(Arena *arena, Index a, Index b, double now) {
    const Mover *movers = arena->movers.items;
    if (movers[a].outline != OUTLINE_BALL && movers[b].outline != OUTLINE_BALL) return false;
    Surface surface = arenaSurface(arena, a, b);
    if (surface.friction > 0 && !(impactIsCentral(&movers[a]) && impactIsCentral(&movers[b])))
        return false;
    Party first = {a, &movers[a], moverMotion(&movers[a])};
    Party second = {b, &movers[b], moverMotion(&movers[b])};
    double skin = skinOf(first.mover, second.mover, arena->tick->dt);
    Contact contact = manifoldOf(&first, &second, skin).contacts[0];
    Gap gap = contactGap(&contact, &first, &second);
    if (gap.distance > 2 * skin ||
        !speedCounts(arena, -gap.rate * surface.bounce, &gap, &contact, &first, &second))
        return false;
    Blow blow = impactOfTwo(arena, contact.a, contact.b, &gap, surface);
    arena->tick->ledger.heat += blow.heat;
    impactTell(arena, &blow, now);
    if (!arena->tick->record) return true;
    noteKnock(arena, blow.a, vecScale(blow.impulse, -1));
    noteKnock(arena, blow.b, blow.impulse);
    return true;
}

typedef struct Touch {
    Party a, b;
    Contact contacts[2];
    Gap gaps[2];
    int count;
    bool closing;
} Touch;

// The points where a pair touches, is not parting, and is not yet tied.
static Touch touchOf(const Cluster *cluster, Index a, Index b) {
    Touch touch = {.a = clusterParty(cluster, a), .b = clusterParty(cluster, b)};
    double dt = cluster->arena->tick->dt;
    double skin = skinOf(touch.a.mover, touch.b.mover, dt);
    Manifold manifold = manifoldOf(&touch.a, &touch.b, skin);
    for (int i = 0; i < manifold.count; i++) {
        const Contact *contact = &manifold.contacts[i];
        Gap gap = contactGap(contact, &touch.a, &touch.b);
        if (gap.distance > 1.5 * skin || gap.rate * dt > skin ||
            tiesHold(cluster->ties, cluster->arena, contact, &gap, &touch.a, &touch.b))
            continue;
        touch.closing |= gap.rate * dt < -skin;
        touch.contacts[touch.count] = *contact;
        touch.gaps[touch.count++] = gap;
    }
    return touch;
}

bool impactIsDue(const Cluster *cluster, Index a, Index b) {
    return touchOf(cluster, a, b).closing;
}

bool impactJoin(Cluster *cluster, Index a, Index b) {
    clusterGather(cluster, a);
    clusterGather(cluster, b);
    Arena *arena = cluster->arena;
    Touch touch = touchOf(cluster, a, b);
    double bounce = arenaSurface(arena, a, b).bounce;
    for (int i = 0; i < touch.count; i++) {
        const Gap *gap = &touch.gaps[i];
        Tie tie = {.contact = touch.contacts[i], .joinedAt = cluster->now};
        tie.struck = speedCounts(arena, -gap->rate, gap, &tie.contact, &touch.a, &touch.b);
        if (speedCounts(arena, -gap->rate * bounce, gap, &tie.contact, &touch.a, &touch.b))
            tie.rebound = -gap->rate * bounce;
        clusterBond(cluster, tiesAdd(cluster->ties, arena, tie));
    }
    return touch.closing;
}

// Two contacts that say almost the same thing can be held together only by huge opposite impulses.
static bool pullsHard(const Solver *solver) {
    double asked = 0;
    double pull = 0;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        if (row->kind != ROW_HOLDS) continue;
        asked = greater(asked, fabs(row->target));
        pull = greater(pull, -row->amount * row->softness);
    }
    return pull > 1e3 * asked;
}

// A landing too soft to count as a hit lifts no other contact, which ends all rattling.
static bool solveImpulses(Cluster *cluster, bool hard, double reboundShare) {
    Solver *solver = &cluster->solver;
    if (!clusterBeginRows(cluster)) return false;
    double skin = INFINITY;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Bond *bond = &cluster->bonds.items[i];
        const Tie *tie = bondTie(cluster, bond);
        if (tieIsSpring(tie)) continue;
        skin = lesser(skin, tie->skin);
        Row *row = clusterAddRow(cluster, bond, true, tie->link || !hard ? ROW_HOLDS : ROW_PUSHES);
        row->target = tie->rebound * reboundShare - bond->gap.rate;
        bool sliding = fabs(bond->gap.slip) * cluster->arena->tick->dt > tie->skin;
        double friction = sliding ? tie->surface.friction : tie->surface.staticFriction;
        if (friction == 0) continue;
        row = clusterAddRow(cluster, bond, false, ROW_GRIPS);
        row->target = -bond->gap.slip;
        row->friction = friction;
    }
    return solverSolve(solver, 1e-6 * skin / cluster->arena->tick->dt) &&
           (hard || !pullsHard(solver));
}

// An impulse J at a point whose speed goes from u to w takes -J (u + w) / 2 from the motion.
static Blow blowOf(const Cluster *cluster, const Bond *bond, bool countsPush) {
    const Tie *tie = bondTie(cluster, bond);
    const Row *row = &cluster->solver.rows.items[bond->row];
    double rub = bond->rubs ? row[1].amount : 0;
    double heat =
        countsPush ? -row->amount * (bond->gap.rate + rowMeasure(&cluster->solver, row) / 2) : 0;
    if (bond->rubs) heat -= rub * (bond->gap.slip + rowMeasure(&cluster->solver, &row[1]) / 2);
    return (Blow){tie->contact.a,
                  tie->contact.b,
                  bond->gap.normal,
                  vecRotate((Vec){row->amount, rub}, bond->gap.normal),
                  tie->rebound > 0 ? tie->surface.bounce : 0,
                  heat};
}

static bool makesEnergy(const Cluster *cluster) {
    double heat = 0;
    double scale = 0;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Bond *bond = &cluster->bonds.items[i];
        if (tieIsSpring(bondTie(cluster, bond))) continue;
        heat += blowOf(cluster, bond, true).heat;
        scale += fabs(cluster->solver.rows.items[bond->row].amount * bond->gap.rate);
    }
    return heat < -1e-11 * scale;
}

static void applyImpulses(Cluster *cluster) {
    for (size_t i = 0; i < cluster->members.count; i++) {
        Member *member = &cluster->members.items[i];
        Mover *mover = memberMover(cluster, member);
        const double *change = cluster->solver.motion.items[i].at;
        Vec impulse = {change[0] / mover->inverseMass, change[1] / mover->inverseMass};
        giveImpulse(mover, impulse, change[2]);
        member->party.motion = moverMotion(mover);
        noteKnock(cluster->arena, member->party.index, impulse);
    }
}

static bool samePair(const Blow *blow, const Tie *tie) {
    return (tie->contact.a == blow->a && tie->contact.b == blow->b) ||
           (tie->contact.a == blow->b && tie->contact.b == blow->a);
}

// A face that lands on two corners makes one hit.
static void tellOfImpulses(Cluster *cluster) {
    Arena *arena = cluster->arena;
    Mover *movers = arena->movers.items;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Tie *tie = bondTie(cluster, &cluster->bonds.items[i]);
        if (tieIsSpring(tie)) continue;
        Mover *a = &movers[tie->contact.a];
        Mover *b = &movers[tie->contact.b];
        // The speed that a resting line gains each tick is its integrator's, and makes no heat.
        bool leans = !tie->link && !tie->struck && (a->role == ROLE_LINE || b->role == ROLE_LINE);
        Blow blow = blowOf(cluster, &cluster->bonds.items[i], !leans);
        arena->tick->ledger.heat += blow.heat;
        if (tie->link) continue;
        a->leaning |= a->role == ROLE_LINE && leans;
        b->leaning |= b->role == ROLE_LINE && leans;
        if (!tie->struck) {
            for (int end = 0; end < 2; end++)
                noteBlow(arena, &blow, end, cluster->now, true);
            continue;
        }
        const Tie *twin =
            i + 1 < cluster->bonds.count ? bondTie(cluster, &cluster->bonds.items[i + 1]) : NULL;
        if (twin && twin->struck && samePair(&blow, twin)) {
            Blow second = blowOf(cluster, &cluster->bonds.items[++i], true);
            arena->tick->ledger.heat += second.heat;
            blow.impulse = vecAddScaled(blow.impulse, second.impulse, second.a == blow.a ? 1 : -1);
            blow.heat += second.heat;
        }
        impactTell(arena, &blow, cluster->now);
    }
}

bool impactSolve(Cluster *cluster) {
    if (clusterIsTooLarge(cluster)) return false;
    clusterMeasure(cluster);
    bool hard = false;
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        const Tie *tie = bondTie(cluster, &cluster->bonds.items[i]);
        const Mover *movers = cluster->arena->movers.items;
        hard |= tie->struck || movers[tie->contact.a].role == ROLE_LINE ||
                movers[tie->contact.b].role == ROLE_LINE;
    }
    if (!solveImpulses(cluster, hard, 1) && (hard || !solveImpulses(cluster, true, 1))) {
        if (!solveImpulses(cluster, true, 0)) return false;
    }
    // With friction, Newton's rule of rebound can make energy (Kane, 1984). Then it is cut back to
    // the most that makes none.
    if (hard && makesEnergy(cluster)) {
        double low = 0;
        double high = 1;
        for (int i = 0; i < 6; i++) {
            double share = (low + high) / 2;
            *(solveImpulses(cluster, true, share) && !makesEnergy(cluster) ? &low : &high) = share;
        }
        if (!solveImpulses(cluster, true, low)) return false;
    }
    applyImpulses(cluster);
    tellOfImpulses(cluster);
    for (size_t i = 0; i < cluster->bonds.count; i++) {
        Tie *tie = bondTie(cluster, &cluster->bonds.items[i]);
        tie->struck = false;
        tie->rebound = 0;
    }
    return true;
}
