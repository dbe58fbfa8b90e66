#include "core/solve/exact/predict.h"

#include "core/solve/path.h"
#include "core/solve/ring.h"

enum { MAX_LOOKS = 200 };

// When distance + rate t + acceleration t^2 / 2 first falls through zero, for distance >= 0.
static double fallTime(double distance, double rate, double acceleration) {
    double discriminant = rate * rate - 2 * acceleration * distance;
    if (discriminant < 0) return INFINITY;
    if (rate < 0) return 2 * distance / (sqrt(discriminant) - rate);
    return acceleration < 0 ? (rate + sqrt(discriminant)) / -acceleration : INFINITY;
}

// When a gap that keeps its acceleration closes.
static double closingTime(double distance, double rate, double acceleration, double skin,
                          double dt) {
    double clear = greater(distance, 0);
    double closes = fallTime(clear, rate, acceleration);
    if (!(fallTime(clear + skin, rate, acceleration) <= closes + dt)) return INFINITY;
    bool touching = distance <= skin && fabs(rate) * dt <= skin;
    return touching && acceleration < 0 ? 0 : closes;
}

static double overlapOf(double distance, double skin) {
    return distance < -4 * skin ? -distance : 0;
}

// Under equal accelerations one ball moves in a straight line as seen from the other:
// |apart + closing t| = reach.
static Prediction ballsInStep(const Arena *arena, Index first, Index second, double now) {
    const Mover *a = &arena->movers.items[first];
    const Mover *b = &arena->movers.items[second];
    double dt = arena->tick->dt;
    Prediction none = {INFINITY, 0, 0};
    Vec apart = vecSub(parabolaAt(b, now), parabolaAt(a, now));
    apart = vecAdd(apart, ringOffset(arena, first, second, apart));
    Vec velocity = vecSub(vecAddScaled(b->velocity, b->acceleration, now - b->since),
                          vecAddScaled(a->velocity, a->acceleration, now - a->since));
    double reach = a->geometry.half.x + b->geometry.half.x;
    double excess = vecDot(apart, apart) - reach * reach;
    double approach = -vecDot(apart, velocity);
    if (excess < -1e-8 * reach * lesser(a->geometry.half.x, b->geometry.half.x))
        none.overlap = overlapOf(vecLength(apart) - reach, skinOf(a, b, dt));
    if (approach <= 0) return none;
    // This form of b^2 - a c keeps its digits when they are far apart.
    double speed2 = vecDot(velocity, velocity);
    double miss = vecCross(apart, velocity);
    double discriminant = speed2 * reach * reach - miss * miss;
    if (discriminant <= 0) return none;
    double skin = skinOf(a, b, dt);
    double depthRate2 = excess > 0 ? discriminant : approach * approach;
    if (depthRate2 <= 2 * speed2 * reach * skin ||
        depthRate2 * dt * dt <= skin * skin * reach * reach)
        return none;
    none.time = now + greater(excess, 0) / (approach + sqrt(discriminant));
    return none;
}

static Prediction ballOnEdge(const Mover *ball, const Mover *edge, double now, double dt) {
    Vec normal = edge->facing;
    double distance =
        vecDot(normal, vecSub(parabolaAt(ball, now), edge->position)) - ball->geometry.half.x;
    double acceleration = vecDot(normal, ball->acceleration);
    double rate = vecDot(normal, ball->velocity) + acceleration * (now - ball->since);
    double skin = skinOf(ball, edge, dt);
    return (Prediction){now + closingTime(distance, rate, acceleration, skin, dt),
                        overlapOf(distance, skin), 0};
}

typedef struct Search {
    const Arena *arena;
    const Constraints *constraints;
    Collider a, b;
    double skin;
    bool tied;
} Search;

// What a pair looks like at one time.
typedef struct Sighting {
    double distance; // no more than that between the outlines, where they are not held
    double nearest;  // the least gap of a contact that does not already last
    double closes;   // how soon one of them would close, as they move now
    bool certain;    // it is so near that `closes` needs no second look
} Sighting;

static void place(Search *search, double time, Manifold *manifold) {
    Collider *a = &search->a;
    Collider *b = &search->b;
    a->motion = pathMotion(search->arena, colliderMover(a), time);
    b->motion = pathMotion(search->arena, colliderMover(b), time);
    ringAlign(search->arena, a, b);
    collide(manifold, a, b, search->skin);
}

static Sighting sight(const Search *search, const Manifold *manifold) {
    const Arena *arena = search->arena;
    const Collider *a = &search->a;
    const Collider *b = &search->b;
    Sighting sighting = {manifold->distance, INFINITY, INFINITY, false};
    for (int i = 0; i < manifold->count; i++) {
        const Contact *contact = &manifold->contacts[i];
        Gap gap = contactGap(contact, a, b);
        if (search->tied && constraintsHold(search->constraints, arena, contact, &gap, a, b))
            continue;
        sighting.nearest = lesser(sighting.nearest, gap.distance);
        double closes = closingTime(gap.distance, gap.rate, gapAcceleration(&gap, contact, a, b),
                                    search->skin, arena->tick->dt);
        if (closes >= sighting.closes) continue;
        sighting.closes = closes;
        sighting.certain =
            gap.distance <= search->skin && fabs(gap.rate) * closes <= 2 * search->skin;
    }
    if (manifold->beyond > 0)
        sighting.distance = greater(sighting.distance, lesser(manifold->beyond, sighting.nearest));
    return sighting;
}

static double rimSpeed(const Collider *collider) {
    const Mover *mover = colliderMover(collider);
    return fabs(collider->motion.spin) * geometrySweep(&mover->geometry);
}

// How long it takes any point of one to move `distance` as seen from the other, at the least.
static double travelTime(const Search *search, double distance) {
    const Collider *a = &search->a;
    const Collider *b = &search->b;
    Vec velocity = vecSub(b->motion.velocity, a->motion.velocity);
    Vec acceleration = vecSub(colliderMover(b)->acceleration, colliderMover(a)->acceleration);
    if (colliderMover(b)->geometry.shape == SHAPE_HALF_PLANE) {
        velocity = (Vec){vecDot(velocity, colliderMover(b)->facing), 0};
        acceleration = (Vec){vecDot(acceleration, colliderMover(b)->facing), 0};
    }
    double speed = vecLength(velocity) + rimSpeed(a) + rimSpeed(b);
    double greatest = vecLength(acceleration) + pathWobble(search->arena, colliderMover(a)) +
                      pathWobble(search->arena, colliderMover(b));
    return fallTime(distance, -speed, -greatest);
}

// A corner that runs onto a curve comes into view as it touches, and gains speed across it while
// it sinks. Found a skin late, it would lose that speed.
static bool isLate(const Search *search, const Sighting *here, const Sighting *there) {
    return there->certain && there->nearest < lesser(here->nearest, 0) - 1e-3 * search->skin &&
           touchSeverally(search->a.geometry, search->b.geometry);
}

// Nothing passes through an edge, or through what it rests on, so there a thin stick need not be
// followed by its thickness. Textbook integrators keep their bits.
static double strideSize(const Search *search, const Mover *mover) {
    bool solid = search->tied || search->b.geometry->shape == SHAPE_HALF_PLANE;
    if (!solid || search->arena->tick->departures) return moverSize(mover);
    return greater(moverSize(mover), geometrySweep(&mover->geometry) / 200);
}

// Looks ahead in strides: as far as the distance makes safe or, close up, a fraction of the smaller
// size, but never past where a gap is due to close. That homes in as Newton's method does. A stride
// that ends inside the other is halved.
static Prediction searchAhead(Search *search, double now, double horizon) {
    const Mover *a = colliderMover(&search->a);
    const Mover *b = colliderMover(&search->b);
    Manifold manifold;
    place(search, now, &manifold);
    if (manifold.distance > 2 * search->skin &&
        now + travelTime(search, manifold.distance) >= horizon)
        return (Prediction){INFINITY, 0, 1};
    double close = 0.2 * lesser(strideSize(search, a), strideSize(search, b));
    double longest = a->curved || b->curved ? (horizon - now) / 2 : INFINITY;
    Sighting here = sight(search, &manifold);
    Prediction prediction = {INFINITY, overlapOf(here.nearest, search->skin), 1};
    for (double time = now; prediction.looks < MAX_LOOKS;) {
        if (here.certain)
            return (Prediction){time + here.closes, prediction.overlap, prediction.looks};
        double safe = here.distance > 0 ? travelTime(search, here.distance) : 0;
        if (time + safe >= horizon) return prediction;
        double stride =
            greater(safe, lesser(here.closes, lesser(travelTime(search, close), longest)));
        double floor = lesser(here.nearest, 0) - 2 * search->skin;
        Sighting there;
        stride = lesser(stride, horizon - time);
        for (;;) {
            if (time + stride == time)
                return (Prediction){time, prediction.overlap, prediction.looks};
            prediction.looks++;
            place(search, time + stride, &manifold);
            there = sight(search, &manifold);
            if (there.nearest >= floor && !isLate(search, &here, &there)) break;
            // A corner that comes into view already inside has no outside to be met from.
            if (stride < 1e-12 * search->arena->tick->dt)
                return (Prediction){time + stride, prediction.overlap, prediction.looks};
            stride /= 2;
        }
        time = stride == horizon - time ? horizon : time + stride;
        here = there;
        if (prediction.looks >= MAX_LOOKS) prediction.time = time; // to go on from there
    }
    return prediction;
}

// Kept apart, so that two balls do not pay for its frame.
static __attribute__((noinline)) Prediction searchPair(const Arena *arena,
                                                       const Constraints *constraints, Index a,
                                                       Index b, bool tied, double now) {
    const Mover *first = &arena->movers.items[a];
    const Mover *second = &arena->movers.items[b];
    Search search = {arena,
                     constraints,
                     {.index = a, .geometry = &first->geometry},
                     {.index = b, .geometry = &second->geometry},
                     skinOf(first, second, arena->tick->dt),
                     tied};
    return searchAhead(&search, now, lesser(first->until, second->until));
}

Prediction predictMeeting(const Arena *arena, const Constraints *constraints, Index a, Index b,
                          double now) {
    const Mover *first = &arena->movers.items[a];
    const Mover *second = &arena->movers.items[b];
    double dt = arena->tick->dt;
    int held = first->constraints == NO_INDEX ? 0 : constraintsCount(constraints, arena, a, b);
    if (held > 0 && held >= mostContacts(&first->geometry, &second->geometry) &&
        !touchSeverally(&first->geometry, &second->geometry))
        return (Prediction){INFINITY, 0, 0};
    if (moverIsRound(first) && !first->curved && !second->curved) {
        if (second->geometry.shape == SHAPE_HALF_PLANE) return ballOnEdge(first, second, now, dt);
        if (moverIsRound(second) && first->acceleration.x == second->acceleration.x &&
            first->acceleration.y == second->acceleration.y)
            return ballsInStep(arena, a, b, now);
    }
    return searchPair(arena, constraints, a, b, held > 0, now);
}
