#include "core/solve/exact/plan.h"

#include "core/forces/laws.h"
#include "core/solve/exact/closepass.h"
#include "core/solve/exact/contacts.h"
#include "core/solve/exact/dynamics.h"
#include "core/solve/exact/following.h"
#include "core/solve/exact/foresee.h"
#include "core/solve/exact/holding.h"
#include "core/solve/exact/impact.h"
#include "core/solve/exact/rims.h"
#include "core/solve/exact/rungekutta.h"
#include "core/solve/exact/watch.h"
#include "core/solve/path.h"
#include "core/solve/ring.h"

bool planFlight(const Island *island, Index index) {
    const Arena *arena = island->arena;
    Mover *mover = &arena->movers.items[index];
    const Body *body = arenaBody(arena, index);
    bool accurate = mover->role == ROLE_ACCURATE;
    if (mover->constraints != NO_INDEX || island->mutual || mover->followed ||
        (accurate && bodyForcesVary(arena->tick->world, body)))
        return false;
    mover->acceleration =
        accurate ? steadyAcceleration(body, &arena->tick->world->settings) : (Vec){0, 0};
    mover->until = arena->tick->end;
    mover->curved = false;
    mover->leaning &= !accurate;
    if (mover->curve != NO_INDEX)
        arena->curves.items[mover->curve] = (PathCurve){.stride = INFINITY};
    if (arena->tick->world->zones.count > 0) mover->until = rimsFirstCrossing(arena, mover);
    return true;
}

void planCutParted(Island *island) {
    islandMeasure(island);
    for (size_t i = island->held.count; i-- > 0;) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraint->link) continue;
        Collider a = islandCollider(island, constraint->contact.a);
        Collider b = islandCollider(island, constraint->contact.b);
        ringAlign(island->arena, &a, &b);
        contactFollow(&constraint->contact, &a, &b);
        if (constraint->gap.distance > 2 * constraint->skin ||
            constraint->gap.rate * island->arena->tick->dt > constraint->skin ||
            contactLeeway(&constraint->contact, &a, &b) < -3 * constraint->skin)
            islandCut(island, i);
    }
}

// How far a row's unmet acceleration would take it in a tick.
static double strayOf(const Island *island, const SolverRow *row) {
    double dt = island->arena->tick->dt;
    return (rowMeasure(&island->solver, row) - row->target) * dt * dt;
}

// Where static friction cannot hold, kinetic friction takes over, which may free others in turn.
static bool findGrips(Island *island) {
    for (bool changed = true; changed;) {
        if (!islandAccelerate(island, 0)) return false;
        changed = false;
        for (size_t i = 0; i < island->held.count; i++) {
            Constraint *constraint = islandConstraint(island, i);
            if (constraint->link || !constraint->rubs || constraint->grip != GRIP_STUCK) continue;
            if (fabs(strayOf(island, &island->solver.rows.items[constraint->row + 1])) <=
                followingGripSlack(island, constraint))
                continue;
            constraint->grip = GRIP_BREAKING;
            changed |= constraint->material.friction < constraint->material.staticFriction;
        }
    }
    return true;
}

// A contact that carries no force ends, so that the next impact passes through a row of touching
// balls one at a time. One just made is kept, so that a dead impact is not repeated without end.
static void cutSlack(Island *island) {
    for (size_t i = island->held.count; i-- > 0;) {
        Constraint *constraint = islandConstraint(island, i);
        if (constraintIsElastic(constraint)) continue;
        for (int end = 0; end < constraint->endCount; end++)
            constraint->forces[end] = constraintForce(constraint, end);
        constraint->startNormal = constraint->normal;
        constraint->startTangent = constraint->tangent;
        if (constraint->link) continue;
        constraint->meanForce = constraint->forces[1];
        const SolverRow *row = &island->solver.rows.items[constraint->row];
        double dt = island->arena->tick->dt;
        bool slack = constraint->normal * row->inverseMass * dt * dt <= 1e-4 * constraint->skin;
        if (slack &&
            (constraint->joinedAt < island->now || strayOf(island, row) > constraint->skin))
            islandCut(island, i);
    }
}

static double travelOf(const Triple *rates, const Mover *mover, double time) {
    return (fabs(rates->at[0]) + fabs(rates->at[1]) + fabs(rates->at[2]) * moverSize(mover)) * time;
}

// Whether contacts or drag have slowed the whole island to less than a skin a tick.
static bool isDyingOut(const Island *island) {
    double dt = island->arena->tick->dt;
    bool moves = false;
    bool resisted = false;
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        resisted |= !constraint->link || constraint->joint.damping > 0 ||
                    constraintCanSlip(constraint) ||
                    (rowSide(&constraint->joint) != 0 && !constraint->open);
    }
    for (size_t i = 0; i < island->members.count; i++) {
        const Member *member = &island->members.items[i];
        const Mover *mover = colliderMover(&member->collider);
        double skin = skinOf(mover, mover, dt);
        double travel = travelOf(&member->speeds[0], mover, dt);
        if (travel > skin || travelOf(&member->accelerations[0], mover, dt * dt) > skin)
            return false;
        moves |= travel > 0;
        resisted |= bodyForcesVary(island->arena->tick->world,
                                   arenaBody(island->arena, member->collider.index));
    }
    return moves && resisted;
}

// A billionth of a stiff spring's length may outweigh its body, and yet it holds nothing sideways.
static double negligibleAcceleration(const Member *member, double dt) {
    const Mover *mover = colliderMover(&member->collider);
    double ofSprings = clamped(skinOf(mover, mover, dt) / (dt * dt), 1e-14 * member->sprung,
                               1e-9 * member->sprung);
    return 1e-9 * greater(member->forces - member->sprung, 0) + ofSprings;
}

static bool isBalanced(const Island *island) {
    for (size_t i = 0; i < island->members.count; i++) {
        const Member *member = &island->members.items[i];
        const Mover *mover = colliderMover(&member->collider);
        if (travelOf(&member->speeds[0], mover, 1) > 0 ||
            travelOf(&member->accelerations[0], mover, 1) >
                negligibleAcceleration(member, island->arena->tick->dt))
            return false;
    }
    return true;
}

// Stops the island if it would then stay stopped; else leaves it as it was.
static bool tryStopping(Island *island, bool *stopped) {
    for (size_t i = 0; i < island->members.count; i++) {
        Motion *motion = &island->members.items[i].collider.motion;
        motion->velocity = (Vec){0, 0};
        motion->spin = 0;
    }
    if (!islandAccelerate(island, 0)) return false;
    *stopped = isBalanced(island);
    if (*stopped) return true;
    for (size_t i = 0; i < island->members.count; i++)
        island->members.items[i].collider.motion =
            moverMotion(colliderMover(&island->members.items[i].collider));
    return islandAccelerate(island, 0);
}

static void holdStill(Island *island) {
    islandCommit(island);
    for (size_t i = 0; i < island->members.count; i++) {
        Mover *mover = memberMover(island, &island->members.items[i]);
        mover->acceleration = (Vec){0, 0};
        mover->curved = false;
        mover->until = island->arena->tick->end;
        if (mover->curve != NO_INDEX)
            island->arena->curves.items[mover->curve] = (PathCurve){.stride = INFINITY};
    }
}

static void endPaths(Island *island, double time) {
    for (size_t i = 0; i < island->members.count; i++)
        memberMover(island, &island->members.items[i])->until = time;
}

static void endAtFirstRim(Island *island) {
    double end = INFINITY;
    for (size_t i = 0; i < island->members.count; i++)
        end = lesser(
            end, rimsFirstCrossing(island->arena, memberMover(island, &island->members.items[i])));
    for (size_t i = 0; i < island->members.count; i++)
        memberMover(island, &island->members.items[i])->until = end;
}

static void markMembers(Island *island) {
    Mover *movers = island->arena->movers.items;
    for (size_t i = 0; i < island->members.count; i++) {
        Mover *mover = memberMover(island, &island->members.items[i]);
        mover->leaning &= mover->role == ROLE_TEXTBOOK;
    }
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        for (int end = 0; end < constraint->endCount && !constraintIsElastic(constraint); end++) {
            Mover *mover = &movers[constraint->ends[end]];
            mover->deflected = true;
            mover->leaning |= !constraint->link && mover->role == ROLE_ACCURATE;
        }
    }
}

// Ropes snap taut, joints meet their limits, and motors start. One impulse may call for another,
// but a run of them that does not soon end is a jam.
static bool strikeLinks(Island *island) {
    enum { MOST_STRIKES = 64 };
    for (int strikes = 0; watchSort(island); strikes++) {
        if (strikes == MOST_STRIKES || !impactSolve(island)) return false;
        planCutParted(island);
    }
    return true;
}

// A textbook integrator keeps its bits, and readings move nothing.
static bool findForces(Island *island) {
    enum { MOST_LOCKS = 3 };
    const Tick *tick = island->arena->tick;
    for (int locks = 0;; locks++) {
        if (!strikeLinks(island)) return false;
        islandProject(island);
        holdingStop(island);
        if (findGrips(island)) return true;
        if (locks == MOST_LOCKS || tick->departures || tick->readings || tick->outOfMemory ||
            budgetIsSpent(&island->solver.budget) || !impactLock(island))
            return false;
        planCutParted(island);
    }
}

bool planIsland(Island *island) {
    if (islandTooLarge(island)) return false;
    if (!followingBegin(island)) return false;
    if (island->mutual) warnOfClosePass(island);
    do {
        if (!findForces(island)) return false;
    } while (watchBreakOverloaded(island));
    if (watchIsJammed(island) ||
        (island->following && followingRunsAway(island, budgetIsPressed(&island->solver.budget))))
        return false;
    holdingNote(island);
    bool still = isBalanced(island);
    if (!still && isDyingOut(island) && !tryStopping(island, &still)) return false;
    watchNoteLoads(island);
    cutSlack(island);
    markMembers(island);
    if (still && island->following) islandCommit(island);
    if ((still && !island->following) || island->now >= island->arena->tick->end) {
        holdStill(island);
        return true;
    }
    if (!islandStride(island)) {
        if (island->following && !island->arena->tick->followers->faulty)
            followingRunsAway(island, true);
        return false;
    }
    endPaths(island, contactsChangeTime(island, memberMover(island, island->members.items)->until));
    if (island->watching || island->redundancy.stresses.count > 0)
        endPaths(island, foreseeChange(island, memberMover(island, island->members.items)->until));
    if (island->arena->tick->world->zones.count > 0) endAtFirstRim(island);
    return true;
}
