#include "core/solve/crowd/joints.h"

#include "core/solve/crowd/carriers.h"
#include "core/solve/crowd/easing.h"

// The share of the kinetic energy that rigid rows may make in a tick by mending their errors.
static const double MENDING_WORK = 5e-4;

// And that which one solve with eased ropes may make in any way. Their work may be more: a net that
// is damped for less would creep under its load.
static const double MOST_EASED_GAIN = 0.02;
static const double MOST_EASED_WORK = 0.3;

enum {
    STIFFENING_ROUNDS = 3,
    TRIAL_ROUNDS = 5,
    SETTLING_EASINGS = 3, // fewer would leave a calm net soft
    PRESSED_EASINGS = 2,  // before the contacts are swept, whose sweeps the other rounds must see
};

void jointsSetAside(Linkage *linkage, double tolerance) {
    for (size_t i = 0; i < linkage->readings.count; i++) {
        RowReading *reading = &linkage->readings.items[i];
        bool off = !reading->elastic && readingIsHeld(reading) &&
                   fabs(reading->error) > tolerance * reading->size;
        reading->startError = off ? reading->error : 0;
        if (reading->elastic || reading->force != 0) continue;
        linkage->system.rows.items[i].bound = reading->upper == 0   ? ROW_AT_UPPER
                                              : reading->lower == 0 ? ROW_AT_LOWER
                                                                    : ROW_WITHIN;
    }
}

void jointsPushElastic(Linkage *linkage, double kick) {
    const RowSystem *system = &linkage->system;
    for (size_t i = 0; i < linkage->readings.count; i++) {
        RowReading *reading = &linkage->readings.items[i];
        if (!reading->elastic) continue;
        reading->force = -(reading->stiffness * reading->error +
                           reading->damping * (reading->ownRate + reading->drivenRate));
        const CrowdRow *row = &system->rows.items[i];
        FOR_EACH_ENTRY(entry, system, row) {
            const RowNode *node = &system->nodes.items[entry->node];
            double gain = reading->force * kick * node->inverseMass;
            const double *along = entry->along.at;
            slotsNudge(linkage->slots, node->slot, gain * along[0], gain * along[1],
                       gain * along[TURN]);
        }
    }
}

// Of the rigid rows, beyond what rounding and their own give account for. Truly it is zero.
static double constraintWork(const Linkage *linkage) {
    const RowSystem *system = &linkage->system;
    double work = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        const CrowdRow *row = &system->rows.items[i];
        bool holds = row->bound == ROW_WITHIN || rowIsEased(row);
        if (reading->elastic || reading->driven || !holds || row->weight == 0) continue;
        double unbounded = rowIsEased(row) ? (row->impulse - row->lean) / row->share : row->impulse;
        double rate = -unbounded / row->weight - row->offset;
        work += row->impulse * ((rate + reading->ownRate) / 2 + reading->drivenRate) -
                fabs(row->impulse) * 1e-5 * reading->size;
    }
    return work;
}

// Where a light chain snaps straight, the guess at its errors can be far out, and to mend those
// would throw its load about. They are then left for the end of the tick.
static void limitMending(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    double allowed = MENDING_WORK * rowsKineticEnergy(system) - linkage->falseWork;
    for (int halves = 1; halves >= 0 && constraintWork(linkage) > allowed; halves--) {
        for (size_t i = 0; i < system->rows.count; i++)
            if (!linkage->readings.items[i].elastic)
                system->rows.items[i].offset =
                    aimsRigidOffset(&linkage->readings.items[i], &system->rows.items[i], step,
                                    halves / 2.0, system->eased);
        rowsSolve(system);
        rowsSettleBounds(system);
        rowsFindImpulses(system);
    }
}

// That which no motor or carrier has given.
static bool gainsEnergy(const Linkage *linkage, double kinetic) {
    const RowSystem *system = &linkage->system;
    double made = rowsEnergyMade(system);
    for (size_t i = 0; i < system->rows.count; i++)
        made += system->rows.items[i].impulse * linkage->readings.items[i].drivenRate;
    return made > MOST_EASED_GAIN * kinetic;
}

// Easing that is cut short can leave ropes straining against each other, and their work then has
// too few digits. So the bodies' energy is looked at too.
static void limitEasedWork(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    if (step.goal == JOINTS_STEP) limitMending(linkage, step);
    double kinetic = rowsKineticEnergy(system);
    for (int halves = 1; halves >= 0; halves--) {
        if (!gainsEnergy(linkage, kinetic) && constraintWork(linkage) <= MOST_EASED_WORK * kinetic)
            return;
        easingDamp(linkage, halves / 2.0);
        rowsSolve(system);
        rowsFindImpulses(system);
    }
    if (!gainsEnergy(linkage, kinetic)) return;
    // A false tension has given the swings so much mass that they drive the load.
    FOR_EACH_ROW(row, system) {
        row->acrossOffset = 0;
    }
    rowsSolve(system);
    rowsFindImpulses(system);
}

// The same rounds serve to find how taut the rows are.
static void solveEased(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    system->eased = true;
    double most = system->pressed ? PRESSED_EASINGS : system->easings;
    system->touched = system->pressed = false;
    aimsSet(linkage, step);
    easingStart(linkage);
    for (int round = 1;; round++) {
        easingWeigh(linkage);
        rowsFactor(system);
        rowsSolve(system);
        bool unsettled = easingFollow(linkage);
        if (round >= most) break;
        rowsFindImpulses(system);
        if (step.kick > 0 && aimsFindTauter(linkage, step))
            aimsSet(linkage, step);
        else if (!unsettled && round >= SETTLING_EASINGS)
            break;
    }
    rowsSettleBounds(system);
    rowsFindImpulses(system);
    if (step.kick > 0) limitEasedWork(linkage, step);
    easingFinish(linkage);
}

// Trial is exact where it ends, so a net that can afford some rounds of it has them first.
static bool trialMayEnd(Linkage *linkage) {
    for (int round = 0; easingIsWanted(linkage); round++) {
        if (round == TRIAL_ROUNDS || linkage->system.patience < 2 * TRIAL_ROUNDS) return false;
        rowsTryBounds(&linkage->system);
    }
    return true;
}

// False where it has given up, because easing will be quicker.
static bool solveByTrial(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    int round = 0;
    do {
        aimsSet(linkage, step);
        rowsFactor(system);
        rowsSolve(system);
        if (step.goal != JOINTS_IMPACT && !trialMayEnd(linkage)) return false;
        rowsSettleBounds(system);
        if (step.kick == 0 || !system->direct || system->idle) break;
        rowsFindImpulses(system);
        if (step.goal == JOINTS_STEP) limitMending(linkage, step);
    } while (++round < STIFFENING_ROUNDS && aimsFindTauter(linkage, step));
    return true;
}

void jointsSolve(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    if (system->rows.count == 0) return;
    aimsKeepTurns(system, step);
    rowsRead(system);
    // An impact keeps the rates, which leaves easing nothing to go by.
    bool eased = system->eased && system->direct && step.goal != JOINTS_IMPACT;
    if (eased || !solveByTrial(linkage, step)) solveEased(linkage, step);
}

bool jointsSettle(Linkage *linkage) {
    bool resumed = easingResume(linkage);
    return rowsSettleBounds(&linkage->system) || resumed;
}

void jointsKeepForces(Linkage *linkage, JointStep step) {
    rowsFindImpulses(&linkage->system);
    if (step.goal == JOINTS_STEP)
        linkage->falseWork = greater(linkage->falseWork + constraintWork(linkage), 0);
    for (size_t i = 0; i < linkage->readings.count; i++) {
        RowReading *reading = &linkage->readings.items[i];
        double impulse = linkage->system.rows.items[i].impulse;
        if (reading->elastic) impulse += reading->force * step.kick;
        reading->impulse += impulse;
        reading->recentImpulse += impulse;
        bool held = linkage->system.rows.items[i].bound == ROW_WITHIN;
        if (reading->driven || (!reading->elastic && carriersExist(linkage->slots)))
            linkage->motorWork += impulse * (held ? -reading->drivenRate : reading->ownRate);
        if (!reading->elastic && step.kick > 0) reading->force = impulse / step.kick;
        if (rowIsEased(&linkage->system.rows.items[i]) && step.kick > 0 && !held)
            reading->force = 0;
        if (linkage->system.rows.items[i].bound == ROW_BROKEN)
            reading->force = reading->stiffness = reading->damping = 0;
    }
}
