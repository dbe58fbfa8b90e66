#include "core/solve/crowd/aims.h"

// A rigid row's weight, in masses of the whole crowd, and at most in its own bodies' masses: the
// factoring must still see those.
static const double RIGID_WEIGHT = 1e3;
static const double MOST_WEIGHT = 1e12;

// Relaxation passes a load on only so fast, so there a rigid row is a damped spring.
static const double RELAXED_WEIGHT = 600;
static const double RELAXED_MENDING = 0.2;

// The share of a sideways swing that is damped, where it is too quick for the substep.
static const double SWING_DAMPING = 0.25;

// The share of its size by which a slack row may pass its stop. Without that, rounding alone makes
// ropes that bear nothing come and go.
static const double LEEWAY = 3e-6;

// How much less a shift may swing the links of a chain that whips: its kinks make Newton overshoot.
static const double WHIP_TAUTNESS = 100;

static const double QUICKEST_TURN = 0.25; // in radians a substep

enum { FEW_SPRINGS = 6 };

// Leapfrog is stable while M >= h^2 K / 4. Whatever a stiffness lacks of that, twice over, is added
// to the mass that the quick motion has, which slows that motion alone.
static double stiffening(double stiffness, double substep, double mass) {
    return greater(stiffness * substep * substep / 2 - mass, 0);
}

// A taut row resists being turned, with a stiffness of tension / length.
static double acrossWeight(const RowReading *reading, double force, double substep) {
    return stiffening(-force * reading->curvature, substep, reading->mass);
}

double aimsRigidOffset(const RowReading *reading, const CrowdRow *row, JointStep step,
                       double mending, bool eased) {
    double h = step.substep;
    if (step.goal == JOINTS_PROJECT) return reading->error;
    bool loose = row->bound != ROW_WITHIN || fabs(reading->error) > 1e-3 * reading->size;
    if (loose && !readingIsHeld(reading)) {
        double room = reading->drivenRate + reading->error / h;
        // An eased net's substeps are long, and a slack rope may swing taut in one.
        return eased && step.goal == JOINTS_STEP ? room + mending * reading->bias * h / 2 : room;
    }
    if (step.goal == JOINTS_IMPACT) return -reading->ownRate;
    // The part of the error that is only the row's give under its load is always mended.
    double lag = (reading->error - reading->startError) / h;
    double give = row->weight > 0 ? -reading->force * step.kick / row->weight : 0;
    give = clamped(give, lesser(lag, 0), greater(lag, 0));
    return reading->drivenRate + give * (1 - mending) + mending * (lag + reading->bias * h / 2);
}

static void aimRigid(const Linkage *linkage, const RowReading *reading, CrowdRow *row,
                     JointStep step) {
    bool direct = linkage->system.direct;
    double weight = RIGID_WEIGHT * linkage->totalMass * reading->perLength * reading->leverage;
    row->weight =
        direct ? lesser(weight, MOST_WEIGHT * reading->mass) : RELAXED_WEIGHT * reading->mass;
    row->offset =
        aimsRigidOffset(reading, row, step, step.goal == JOINTS_STEP, linkage->system.eased);
    if (!direct && readingIsHeld(reading))
        row->offset = reading->drivenRate + reading->error * RELAXED_MENDING / step.substep;
    // A bounded force has no time to act in an impact.
    row->lower = reading->lower == -INFINITY ? -INFINITY : reading->lower * step.kick;
    row->upper = reading->upper == INFINITY ? INFINITY : reading->upper * step.kick;
    row->impulse = reading->force * step.kick;
    bool oneSided = reading->lower == 0 || reading->upper == 0;
    row->leeway =
        oneSided ? LEEWAY * reading->size / (step.goal == JOINTS_PROJECT ? 1 : step.substep) : 0;
    // Each round would find only a few more of the taut ropes, so all keep their length as rods do.
    if (!linkage->whipping || linkage->system.eased || !oneSided || reading->curvature == 0) return;
    row->lower = -INFINITY;
    row->upper = INFINITY;
    row->bound = ROW_WITHIN;
    if (!readingIsHeld(reading)) row->offset = 0;
}

// Mass that is added along a spring turns with it, and among many springs that feeds their quick
// motions. There the stiffness is met as in backward Euler, by a damper, which only takes energy.
static void aimElastic(const RowReading *reading, CrowdRow *row, JointStep step, bool many) {
    double stiffness = reading->stiffness + 2 * reading->damping / step.substep;
    row->weight = step.kick == 0 ? 0 : stiffening(stiffness, step.substep, reading->mass);
    row->offset = -reading->ownRate;
    row->lower = -INFINITY;
    row->upper = INFINITY;
    row->impulse = 0;
    if (!many || row->weight == 0 || reading->curvature == 0) return;
    double share = reading->stiffness / stiffness;
    double mass = row->weight * (1 - share);
    double damper = row->weight * share * 2 * step.kick / step.substep;
    row->weight = mass + damper;
    row->offset = (damper * reading->drivenRate - mass * reading->ownRate) / row->weight;
}

// So does a body that hangs by an arm, with a stiffness of force times arm. This leaves what each
// turn needs in the system's `vector`, for the rows' forces, or for their impulses over `kick`.
static void findTurnStiffening(const Linkage *linkage, double substep, double kick) {
    const RowSystem *system = &linkage->system;
    BlockVector *needs = memset(system->vector.items, 0, system->vector.count * sizeof *needs);
    if (system->matrix.width <= TURN) return;
    for (size_t i = 0; i < system->rows.count; i++) {
        const CrowdRow *row = &system->rows.items[i];
        const RowReading *reading = &linkage->readings.items[i];
        double force = kick > 0 && !reading->elastic ? row->impulse / kick : reading->force;
        FOR_EACH_ENTRY(entry, system, row) {
            needs[entry->node].at[TURN] += force * entry->reach;
        }
    }
    for (size_t i = 0; i < system->nodes.count; i++) {
        const RowNode *node = &system->nodes.items[i];
        needs[i].at[TURN] =
            stiffening(needs[i].at[TURN] * node->perGyration, substep, node->mass / 2);
    }
}

// The tension that shifts would need to take up all the errors, over a link's length, as a share
// of the crowd's mass.
static double projectionTautness(const Linkage *linkage) {
    return clamped(linkage->stretch * (double)linkage->readings.count, 0.01, 1);
}

// Where a chain cracks like a whip, its links turn too quickly for any substeps that can be had,
// and a link that lies across the pull seems to give way without end. So each then has the mass
// that it would need if it lay along the pull, and that mass turns no faster than can be followed.
static void brakeWhirls(Linkage *linkage, double substep) {
    RowSystem *system = &linkage->system;
    BlockVector *needs = memset(system->vector.items, 0, system->vector.count * sizeof *needs);
    for (size_t i = 0; i < system->rows.count; i++) {
        double force = fabs(linkage->readings.items[i].force);
        FOR_EACH_ENTRY(entry, system, &system->rows.items[i]) {
            if (entry->along.at[0] != 0 || entry->along.at[1] != 0)
                needs[entry->node].at[TURN] +=
                    force * (fabs(entry->reach) + fabs(entry->along.at[TURN]));
        }
    }
    for (size_t i = 0; i < system->nodes.count; i++) {
        RowNode *node = &system->nodes.items[i];
        double need = stiffening(needs[i].at[TURN] * node->perGyration, substep, node->mass / 2);
        if (need == 0) continue;
        double most = QUICKEST_TURN / (substep * node->perGyration);
        node->kept = clamped(node->kept, -most, most);
        node->stiffening = greater(node->stiffening, need);
    }
}

// A body that is turned swings its arms as a rod is swung, and must resist that as much, however
// little its own inertia is.
static void stiffenShiftedTurns(Linkage *linkage) {
    RowSystem *system = &linkage->system;
    BlockVector *arms = memset(system->vector.items, 0, system->vector.count * sizeof *arms);
    FOR_EACH_ROW(row, system) {
        FOR_EACH_ENTRY(entry, system, row) {
            arms[entry->node].at[TURN] += entry->reach * entry->reach;
        }
    }
    double mass = linkage->totalMass * projectionTautness(linkage);
    // Contacts would be slow to turn so much mass.
    double whip = linkage->parting ? 0 : linkage->whipping ? WHIP_TAUTNESS : 1;
    for (size_t i = 0; i < system->nodes.count; i++) {
        RowNode *node = &system->nodes.items[i];
        node->stiffening = node->perGyration > 0 ? mass * greater(arms[i].at[TURN] * whip, 1) : 0;
    }
}

static void stiffenTurns(Linkage *linkage, JointStep step) {
    RowSystem *system = &linkage->system;
    if (step.goal == JOINTS_PROJECT) {
        stiffenShiftedTurns(linkage);
        return;
    }
    findTurnStiffening(linkage, step.substep, 0);
    for (size_t i = 0; i < system->nodes.count; i++)
        system->nodes.items[i].stiffening = system->vector.items[i].at[TURN];
    if (step.kick > 0 && linkage->whirl * step.substep > 1.2 * QUICKEST_TURN)
        brakeWhirls(linkage, step.substep);
}

void aimsKeepTurns(RowSystem *system, JointStep step) {
    double kept = 1 - SWING_DAMPING * step.kick / step.substep;
    for (size_t i = 0; i < system->nodes.count; i++)
        system->nodes.items[i].kept = system->nodes.items[i].free.at[TURN] * kept;
}

void aimsSet(Linkage *linkage, JointStep step) {
    double kept = 1 - SWING_DAMPING * step.kick / step.substep;
    bool manySprings = linkage->readings.count - linkage->rigidRows > FEW_SPRINGS;
    for (size_t i = 0; i < linkage->readings.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        CrowdRow *row = &linkage->system.rows.items[i];
        row->share = 0;
        if (row->bound == ROW_BROKEN) {
            row->weight = row->acrossWeight = row->lower = row->upper = row->impulse = 0;
            continue;
        }
        if (reading->elastic)
            aimElastic(reading, row, step, manySprings);
        else
            aimRigid(linkage, reading, row, step);
        row->acrossWeight = acrossWeight(reading, reading->force, step.substep);
        row->acrossOffset = -reading->acrossRate * kept;
        // To swing a light link is the cheapest way to shorten a chain, but only to first order.
        if (step.goal == JOINTS_PROJECT && !reading->elastic && reading->curvature > 0)
            row->acrossWeight = row->weight / RIGID_WEIGHT * projectionTautness(linkage) *
                                (linkage->whipping ? WHIP_TAUTNESS : 1);
    }
    if (linkage->system.direct) stiffenTurns(linkage, step);
}

bool aimsFindTauter(Linkage *linkage, JointStep step) {
    bool found = false;
    findTurnStiffening(linkage, step.substep, step.kick);
    for (size_t i = 0; i < linkage->system.nodes.count; i++) {
        const RowNode *node = &linkage->system.nodes.items[i];
        found |= linkage->system.vector.items[i].at[TURN] > 2 * node->stiffening + node->mass;
    }
    for (size_t i = 0; i < linkage->readings.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        const CrowdRow *row = &linkage->system.rows.items[i];
        found |=
            !reading->elastic && acrossWeight(reading, row->impulse / step.kick, step.substep) >
                                     2 * row->acrossWeight + 2 * reading->mass;
    }
    for (size_t i = 0; found && i < linkage->readings.count; i++)
        if (!linkage->readings.items[i].elastic)
            linkage->readings.items[i].force = linkage->system.rows.items[i].impulse / step.kick;
    return found;
}
