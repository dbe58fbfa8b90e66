#include "core/solve/exact/errors.h"

#include "core/solve/exact/schemes.h"

static const double TOLERANCE = 1e-11; // of a step's own motion
// Between its ends, an eighth-order step's path is off by a tenth of its error against order 5.
static const double FIFTH_ORDER_SLACK = 400;

bool islandTouches(const Island *island) {
    for (size_t i = 0; i < island->held.count; i++)
        if (!islandConstraint(island, i)->link) return true;
    return false;
}

// The estimated error in the work that a member is given, over that allowed in its energy or in
// that work, whichever is more.
static double workErrorRatio(const Scheme *scheme, const Member *member, double speed, double h) {
    double error = 0;
    double size = 0;
    for (int stage = 1; stage <= scheme->last; stage++) {
        error += scheme->errors[stage] * (member->power[stage] - member->power[0]);
        size = greater(size, fabs(member->power[stage]));
    }
    if (error == 0) return 0;
    double inverseMass = colliderMover(&member->collider)->inverseMass;
    return lesser(fabs(error) * h * inverseMass / (TOLERANCE * speed * speed),
                  fabs(error) / (100 * TOLERANCE * size));
}

// As a speed.
UNROLLED double errorOf(const Member *member, const double *weights, int last, double h) {
    const Mover *mover = colliderMover(&member->collider);
    Triple speedError = blendChange(member->accelerations, weights, last + 1);
    Triple placeError = blendChange(member->speeds, weights, last + 1);
    return tripleSize(&placeError, mover) + tripleSize(&speedError, mover) * h;
}

static double worseOf(double ratio, double worst) {
    return ratio <= worst ? worst : isnan(ratio) ? INFINITY : ratio;
}

// In a hurry it is as much as is still exact, and yet opens no contact.
static double allowedError(const Mover *mover, double speed, double dt, bool hurried) {
    double skin = skinOf(mover, mover, dt);
    double usual = TOLERANCE * speed + 1e-5 * skin / dt;
    return hurried ? lesser(STILL_EXACT * usual, usual + 0.05 * skin / dt) : usual;
}

// The estimate is of the second order, as a way gone by the end of a tick. The step's own error is
// smaller by the share of the forces' time scale that it spans, which is about 1e-3.
double islandShortErrorRatio(const Island *island, double h) {
    double ratio = 0;
    for (size_t i = 0; i < island->members.count; i++) {
        const Member *member = &island->members.items[i];
        const Mover *mover = colliderMover(&member->collider);
        Triple speedError = blendChange(member->accelerations, THIRD_ORDER.errors, THIRD_ORDER.end);
        Triple placeError = blendChange(member->speeds, THIRD_ORDER.errors, THIRD_ORDER.end);
        double dt = island->arena->tick->dt;
        double error = (tripleSize(&placeError, mover) + tripleSize(&speedError, mover) * dt) * h;
        ratio = worseOf(error / (0.5 * skinOf(mover, mover, dt)), ratio);
    }
    return ratio;
}

ErrorRatios islandErrorRatios(const Island *island, double h) {
    double dt = island->arena->tick->dt;
    ErrorRatios ratios = {0, 0};
    bool hurried = budgetIsPressed(&island->solver.budget) && islandTouches(island);
    double slack =
        island->eighthOrder && islandTouches(island) ? FIFTH_ORDER_SLACK / 4 : FIFTH_ORDER_SLACK;
    // The work done at a liquid's rim, or by a changing mass, can change while the forces stay
    // smooth.
    bool watchesWork =
        (island->arena->tick->world->zones.count > 0 || island->reweighing) && h > 1e-6 * dt;
    for (size_t i = 0; i < island->members.count; i++) {
        const Member *member = &island->members.items[i];
        const Mover *mover = colliderMover(&member->collider);
        // The eighth order's error leaves out the last stage, which runs wild in too long a step.
        double forces = island->eighthOrder ? member->earlierForces : member->forces;
        double speed = tripleSize(&member->speeds[0], mover) + forces * h;
        double allowed = allowedError(mover, speed, dt, hurried);
        double end;
        if (island->eighthOrder) {
            double fifth = errorOf(member, EIGHTH_ORDER.errors, EIGHTH_ORDER.last, h) / allowed;
            double third = errorOf(member, ROUGH_ERRORS, EIGHTH_ORDER.last, h) / allowed;
            double spread = fifth == 0 ? 0 : 0.1 * third / fifth;
            end = fifth / sqrt(1 + spread * spread);
            if (watchesWork)
                fifth = greater(workErrorRatio(&EIGHTH_ORDER, member, speed, h) * 10, fifth);
            fifth /= slack;
            // So that it too goes about as h^8.
            ratios.worst = worseOf(fifth * sqrt(fifth), ratios.worst);
        } else {
            end = errorOf(member, FIFTH_ORDER.errors, FIFTH_ORDER.last, h) / allowed;
            if (watchesWork) end = greater(workErrorRatio(&FIFTH_ORDER, member, speed, h), end);
        }
        ratios.end = worseOf(end, ratios.end);
    }
    ratios.worst = greater(ratios.worst, ratios.end);
    return ratios;
}
