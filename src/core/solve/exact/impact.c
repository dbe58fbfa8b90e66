#include "core/solve/exact/impact.h"

#include "core/solve/exact/dynamics.h"
#include "core/solve/exact/following.h"
#include "core/solve/exact/preload.h"
#include "core/solve/exact/stick.h"
#include "core/solve/exact/watch.h"
#include "core/solve/impulse.h"
#include "core/solve/path.h"
#include "core/solve/ring.h"

// The acceleration that a line's integrator gives it tick after tick, unless something holds it.
static Vec lineAcceleration(const Arena *arena, const Collider *collider) {
    if (colliderMover(collider)->role != ROLE_TEXTBOOK || colliderMover(collider)->leaning)
        return (Vec){0, 0};
    const Settings *settings = &arena->tick->world->settings;
    const Body *body = arenaBody(arena, collider->index);
    Vec acceleration = vecScale(body->force, 1 / body->mass);
    acceleration.y += settingsDown(settings) * bodyGravity(body, settings);
    return acceleration;
}

// Whether parting at this speed would come to anything: a skin's height, and a skin in a tick.
// This is where bouncing ends and lasting contact begins. A line gains a whole tick's speed at
// once, so for it the measure is what two ticks give.
static bool speedCounts(const Arena *arena, double speed, const Gap *gap, const Contact *contact,
                        const Collider *a, const Collider *b) {
    double dt = arena->tick->dt;
    double skin = skinOf(colliderMover(a), colliderMover(b), dt);
    double press = -gapAcceleration(gap, contact, a, b);
    double rise = skin - clamped(gap->distance, -2 * skin, 0); // from where it has sunk to
    if (speed * dt <= skin || speed * speed <= 2 * press * rise) return false;
    if (colliderMover(a)->role != ROLE_TEXTBOOK && colliderMover(b)->role != ROLE_TEXTBOOK)
        return true;
    Vec relative = vecSub(lineAcceleration(arena, b), lineAcceleration(arena, a));
    double linePress = vecDot(relative, gap->normal) * (a->index == contact->a ? -1 : 1);
    return speed > 2.001 * linePress * dt;
}

bool impactPlain(Arena *arena, Index a, Index b, double now) {
    const Mover *movers = arena->movers.items;
    if (!moverIsRound(&movers[a]) && !moverIsRound(&movers[b])) return false;
    if (moversStick(arena, a, b)) return false;
    if (!(moverIsRound(&movers[a]) && moverIsRound(&movers[b])) &&
        touchSeverally(&movers[a].geometry, &movers[b].geometry))
        return false;
    Material material = arenaMaterial(arena, a, b);
    if (material.friction > 0 && !(impactIsCentral(&movers[a]) && impactIsCentral(&movers[b])))
        return false;
    Collider first = moverCollider(&movers[a], a);
    Collider second = moverCollider(&movers[b], b);
    ringAlign(arena, &first, &second);
    double skin = skinOf(colliderMover(&first), colliderMover(&second), arena->tick->dt);
    Manifold manifold;
    collide(&manifold, &first, &second, skin);
    Contact contact = manifold.contacts[0];
    Gap gap = contactGap(&contact, &first, &second);
    if (gap.distance > 2 * skin ||
        !speedCounts(arena, -gap.rate * material.bounce, &gap, &contact, &first, &second))
        return false;
    Impact impact = impactOfTwo(arena, contact.a, contact.b, &gap, material);
    arena->tick->ledger.heat += impact.heat;
    impactTell(arena, &impact, now);
    if (!arena->tick->record) return true;
    noteImpulse(arena, impact.a, vecScale(impact.impulse, -1));
    noteImpulse(arena, impact.b, impact.impulse);
    return true;
}

typedef struct Touch {
    Collider a, b;
    Contact contacts[MAX_PAIR_CONTACTS];
    Gap gaps[MAX_PAIR_CONTACTS];
    int count;
    bool closing;
} Touch;

// The points where a pair touches, is not parting, and is not yet held.
static Touch touchOf(const Island *island, Index a, Index b) {
    Touch touch = {.a = islandCollider(island, a), .b = islandCollider(island, b)};
    ringAlign(island->arena, &touch.a, &touch.b);
    double dt = island->arena->tick->dt;
    double skin = skinOf(colliderMover(&touch.a), colliderMover(&touch.b), dt);
    Manifold manifold = manifoldOf(&touch.a, &touch.b, skin);
    for (int i = 0; i < manifold.count; i++) {
        const Contact *contact = &manifold.contacts[i];
        Gap gap = contactGap(contact, &touch.a, &touch.b);
        if (gap.distance > 1.5 * skin || gap.rate * dt > skin ||
            constraintsHold(island->constraints, island->arena, contact, &gap, &touch.a, &touch.b))
            continue;
        touch.closing |= gap.rate * dt < -skin;
        touch.contacts[touch.count] = *contact;
        touch.gaps[touch.count++] = gap;
    }
    return touch;
}

bool impactIsDue(const Island *island, Index a, Index b) {
    return touchOf(island, a, b).closing;
}

bool impactJoin(Island *island, Index a, Index b) {
    islandGather(island, a);
    islandGather(island, b);
    followingBegin(island);
    Arena *arena = island->arena;
    Touch touch = touchOf(island, a, b);
    double bounce = arenaMaterial(arena, a, b).bounce;
    for (int i = 0; i < touch.count; i++) {
        const Gap *gap = &touch.gaps[i];
        Constraint constraint = {.contact = touch.contacts[i], .joinedAt = island->now};
        constraint.struck =
            speedCounts(arena, -gap->rate, gap, &constraint.contact, &touch.a, &touch.b);
        if (speedCounts(arena, -gap->rate * bounce, gap, &constraint.contact, &touch.a, &touch.b))
            constraint.rebound = -gap->rate * bounce;
        bool stuck =
            constraint.struck && moversStick(arena, a, b) && stickAt(island, &constraint, gap);
        islandHold(island, constraintsAdd(island->constraints, arena, constraint));
        if (stuck) break;
    }
    return touch.closing;
}

// Two contacts that say almost the same thing can be held together only by huge opposite impulses.
static bool pullsHard(const Solver *solver) {
    double asked = 0;
    double pull = 0;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const SolverRow *row = &solver->rows.items[i];
        if (row->kind != ROW_BOUNDED || row->lower == 0) continue;
        asked = greater(asked, fabs(row->target));
        pull = greater(pull, -row->amount * row->inverseMass);
    }
    return pull > 1e3 * asked;
}

// A landing too soft to count as a hit lifts no other contact, which ends all rattling.
static bool solveImpulses(Island *island, bool hard, double reboundShare) {
    Solver *solver = &island->solver;
    if (!islandBeginRows(island)) return false;
    double skin = INFINITY;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint)) continue;
        skin = lesser(skin, constraint->skin);
        SolverRow *row = islandAddRow(island, constraint, !hard);
        row->target =
            constraint->rebound * reboundShare - constraint->gap.rate - constraint->lead.x;
        if (constraint->snapped) row->lower = row->upper = constraint->carried;
        bool sliding = fabs(constraint->gap.slip) * island->arena->tick->dt > constraint->skin;
        double friction =
            sliding ? constraint->material.friction : constraint->material.staticFriction;
        if (friction == 0) continue;
        row = islandAddTangentRow(island, constraint, ROW_GRIPS);
        row->target = -constraint->gap.slip - constraint->lead.y;
        row->friction = friction;
    }
    preloadsLend(island);
    bool solved = solverSolve(solver, 1e-6 * skin / island->arena->tick->dt);
    preloadsRecall(island);
    return solved && (hard || !pullsHard(solver));
}

// An impulse J at a point whose speed goes from u to w takes -J (u + w) / 2 from the motion.
static Impact impactOf(const Island *island, const Constraint *constraint, bool countsPush) {
    const SolverRow *row = &island->solver.rows.items[constraint->row];
    double rub = constraint->rubs ? row[1].amount : 0;
    double heat = countsPush
                      ? -row->amount * (constraint->gap.rate + rowMeasure(&island->solver, row) / 2)
                      : 0;
    if (constraint->rubs)
        heat -= rub * (constraint->gap.slip + rowMeasure(&island->solver, &row[1]) / 2);
    return (Impact){constraint->contact.a,
                    constraint->contact.b,
                    constraint->gap.normal,
                    vecRotate((Vec){row->amount, rub}, constraint->gap.normal),
                    constraint->rebound > 0 ? constraint->material.bounce : 0,
                    heat,
                    {{0, 0}, {0, 0}}};
}

static bool makesEnergy(const Island *island) {
    double heat = 0;
    double scale = 0;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint)) continue;
        heat += impactOf(island, constraint, true).heat;
        scale += fabs(island->solver.rows.items[constraint->row].amount * constraint->gap.rate);
    }
    return heat < -1e-11 * scale;
}

static void applyImpulses(Island *island) {
    for (size_t i = 0; i < island->members.count; i++) {
        Member *member = &island->members.items[i];
        Mover *mover = memberMover(island, member);
        if (mover->role == ROLE_DRIVEN) continue;
        const double *change = island->solver.motion.items[i].at;
        Vec impulse = {change[0] / mover->inverseMass, change[1] / mover->inverseMass};
        giveImpulse(mover, impulse, change[2]);
        member->collider.motion = moverMotion(mover);
        noteImpulse(island->arena, member->collider.index, impulse);
    }
}

static bool samePair(const Impact *impact, const Constraint *constraint) {
    return (constraint->contact.a == impact->a && constraint->contact.b == impact->b) ||
           (constraint->contact.a == impact->b && constraint->contact.b == impact->a);
}

static Vec velocityBefore(const Island *island, const Mover *mover) {
    if (mover->slot == NO_INDEX) return mover->velocity;
    const double *change = island->solver.motion.items[mover->slot].at;
    return vecSub(mover->velocity, (Vec){change[0], change[1]});
}

// What a running motor's impulse does to the energy is its work.
static void bookImpulse(const Island *island, const Constraint *constraint, double heat) {
    Ledger *ledger = &island->arena->tick->ledger;
    double speed = constraint->link ? constraint->joint.speed : 0;
    if (speed == 0)
        ledger->heat += heat;
    else
        ledger->work += island->solver.rows.items[constraint->row].amount * speed - heat;
}

// A face that lands on two corners makes one hit.
static void tellOfImpulses(Island *island) {
    Arena *arena = island->arena;
    Mover *movers = arena->movers.items;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintYields(constraint)) continue;
        Mover *a = &movers[constraint->contact.a];
        Mover *b = &movers[constraint->contact.b];
        // The speed that a resting line gains each tick is its integrator's, and makes no heat.
        bool leans = !constraint->link && !constraint->struck &&
                     (a->role == ROLE_TEXTBOOK || b->role == ROLE_TEXTBOOK);
        Impact impact = impactOf(island, islandConstraint(island, i), !leans);
        bookImpulse(island, constraint, impact.heat);
        if (constraint->link) continue;
        if (constraint->weld) impact.impulse = stickImpulse(island, constraint);
        a->leaning |= a->role == ROLE_TEXTBOOK && leans;
        b->leaning |= b->role == ROLE_TEXTBOOK && leans;
        if (!constraint->struck) {
            if (impact.a >= arena->firstEdge || impact.b >= arena->firstEdge)
                arena->tick->edgeImpulse += vecDot(impact.impulse, impact.normal);
            for (int end = 0; end < 2; end++)
                noteImpact(arena, &impact, end, island->now, true);
            continue;
        }
        while (i + 1 < island->held.count && islandConstraint(island, i + 1)->struck &&
               samePair(&impact, islandConstraint(island, i + 1))) {
            Impact second = impactOf(island, islandConstraint(island, ++i), true);
            arena->tick->ledger.heat += second.heat;
            impact.impulse =
                vecAddScaled(impact.impulse, second.impulse, second.a == impact.a ? 1 : -1);
            impact.heat += second.heat;
        }
        impact.before[0] = velocityBefore(island, a);
        impact.before[1] = velocityBefore(island, b);
        impactTell(arena, &impact, island->now);
    }
}

// Solves it again with preloads, if they help. Where that fails, the first answer is found again.
static bool settleFaintNudges(Island *island, bool hard) {
    enum { MOST_TRIES = 3 };
    bool spares = preloadsChoose(island);
    bool solved = true;
    for (int i = 0; spares && solved; i++) {
        solved = i < MOST_TRIES && solveImpulses(island, hard, 1);
        spares = solved && preloadsDropFailed(island);
    }
    preloadsClear(island);
    return solved || solveImpulses(island, hard, 1);
}

static bool findImpulses(Island *island, bool hard) {
    if (solveImpulses(island, hard, 1)) {
        if (budgetIsPressed(&island->solver.budget) && !settleFaintNudges(island, hard))
            return false;
    } else if (hard || !solveImpulses(island, true, 1)) {
        if (!solveImpulses(island, true, 0)) return false;
    }
    // With friction, Newton's rule of rebound can make energy (Kane, 1984). Then it is cut back to
    // the most that makes none.
    if (hard && makesEnergy(island)) {
        double low = 0;
        double high = 1;
        for (int i = 0; i < 6; i++) {
            double share = (low + high) / 2;
            *(solveImpulses(island, true, share) && !makesEnergy(island) ? &low : &high) = share;
        }
        if (!solveImpulses(island, true, low)) return false;
    }
    return true;
}

bool impactSolve(Island *island) {
    if (islandTooLarge(island)) return false;
    islandMeasure(island);
    bool hard = false;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        const Mover *movers = island->arena->movers.items;
        hard |= (constraint->struck && !constraint->softly) || !vecIsZero(constraint->lead);
        for (int end = 0; end < constraint->endCount; end++)
            hard |= movers[constraint->ends[end]].role == ROLE_TEXTBOOK;
    }
    do {
        if (!findImpulses(island, hard)) return false;
    } while (watchSnap(island));
    if (island->steering) island->arena->tick->ledger.work += followingRowWork(island);
    applyImpulses(island);
    tellOfImpulses(island);
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        constraint->struck = constraint->softly = false;
        constraint->rebound = 0;
        constraint->lead = (Vec){0, 0};
    }
    watchBreakSnapped(island);
    return true;
}

// Of a tick. Impulses that also bear the forces of so short a time always exist (Anitescu and
// Potra, 1997), and where the forces alone do not, they are no small ones.
static const double LOCKING_LEAD = 1e-5;

bool impactLock(Island *island) {
    bool slides = false;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        slides |= constraint->grip == GRIP_SLIDING && constraint->material.friction > 0;
    }
    if (!slides || !islandLoad(island, 0)) return false;
    double time = LOCKING_LEAD * island->arena->tick->dt;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintIsIdle(constraint)) continue;
        const SolverRow *rows = &island->solver.rows.items[constraint->row];
        constraint->lead.x = (rowMeasure(&island->solver, rows) - rows->target) * time;
        if (constraint->rubs)
            constraint->lead.y = (rowMeasure(&island->solver, &rows[1]) - rows[1].target) * time;
    }
    double heat = island->arena->tick->ledger.heat;
    return impactSolve(island) && island->arena->tick->ledger.heat > heat;
}
