#include "core/solve/crowd/easing.h"

enum { FEW_WRONG = 8 };

// In a row's leeways: the speed by which a rope may overrun, and that which a false pull may give.
static const double OVERRUN = 100;
static const double FALSE_PULL = 200;

// What trial puts right at once, and to more digits.
static const double SLIGHTLY_WRONG = 30;

// The overrun that contacts may add without another round.
static const double PRESSED_OVERRUN = 1000;

// Every rope starts with this many of its masses for a weight, and with a gap of this share of the
// speed at which ropes are typically overrun. From the stiff side the lengths are safe sooner.
static const double FIRST_WEIGHT = 1000;
static const double FIRST_GAP = 0.3;

// The least share of a pull or a gap that a round leaves, so that a rope can still change sides.
static const double LEAST_LEFT = 0.15;

static bool isRope(const RowReading *reading, const CrowdRow *row) {
    return reading->upper == 0 && reading->curvature > 0 && row->bound != ROW_BROKEN &&
           row->weight > 0 && row->leeway > 0;
}

// The speed with which it passes its length.
static double overrunOf(const RowSystem *system, const CrowdRow *row) {
    return -rowUnboundedImpulse(system, row) / row->weight;
}

// A chain needs few trials, since its ropes are taut or slack together.
bool easingIsWanted(const Linkage *linkage) {
    const RowSystem *system = &linkage->system;
    if (!system->direct || system->idle || !rowsHaveLoops(system)) return false;
    size_t wrong = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        const CrowdRow *row = &system->rows.items[i];
        if (!isRope(reading, row)) continue;
        double overrun = overrunOf(system, row);
        double slight = SLIGHTLY_WRONG * row->leeway;
        wrong += row->bound == ROW_WITHIN ? -overrun * row->weight > slight * reading->mass
                                          : overrun > slight;
    }
    return wrong > FEW_WRONG;
}

static double typicalOverrun(const Linkage *linkage) {
    const RowSystem *system = &linkage->system;
    double squares = 0;
    double count = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        const CrowdRow *row = &system->rows.items[i];
        if (!isRope(&linkage->readings.items[i], row)) continue;
        double overrun = greater(overrunOf(system, row), OVERRUN * row->leeway);
        squares += overrun * overrun;
        count++;
    }
    return sqrt(squares / greater(count, 1));
}

void easingStart(Linkage *linkage) {
    RowSystem *system = &linkage->system;
    for (size_t i = 0; i < system->nodes.count; i++)
        system->nodes.items[i].velocity = system->nodes.items[i].free;
    double gap = FIRST_GAP * typicalOverrun(linkage);
    for (size_t i = 0; i < system->rows.count; i++) {
        RowReading *reading = &linkage->readings.items[i];
        const CrowdRow *row = &system->rows.items[i];
        if (!isRope(reading, row)) continue;
        double pull = FIRST_WEIGHT * reading->mass * gap;
        reading->pull = greater(-row->impulse, 0) + pull;
        reading->gap = gap * pull / reading->pull;
        if (row->bound != ROW_WITHIN) reading->gap += greater(-overrunOf(system, row), 0);
    }
}

// Newton's step towards pull times gap = 0.
static void weigh(const RowReading *reading, CrowdRow *row) {
    row->share = reading->pull / (reading->pull + row->weight * reading->gap);
    row->lean = -row->share * row->weight * reading->gap;
}

void easingWeigh(Linkage *linkage) {
    for (size_t i = 0; i < linkage->readings.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        CrowdRow *row = &linkage->system.rows.items[i];
        if (isRope(reading, row)) weigh(reading, row);
    }
}

bool easingFollow(Linkage *linkage) {
    RowSystem *system = &linkage->system;
    bool unsettled = false;
    for (size_t i = 0; i < system->rows.count; i++) {
        RowReading *reading = &linkage->readings.items[i];
        const CrowdRow *row = &system->rows.items[i];
        if (!rowIsEased(row)) continue;
        double unbounded = rowUnboundedImpulse(system, row);
        double pull = -rowEasedImpulse(row, unbounded);
        double gap = (pull + unbounded) / row->weight;
        double near = OVERRUN * row->leeway;
        double slight = FALSE_PULL * row->leeway * reading->mass;
        unsettled |= (gap < -near) | (pull < -slight) | ((gap > 3 * near) & (pull > slight));
        reading->pull = greater(pull, LEAST_LEFT * reading->pull);
        reading->gap = greater(gap, LEAST_LEFT * reading->gap);
    }
    system->work += system->rows.count;
    return unsettled;
}

void easingDamp(Linkage *linkage, double kept) {
    for (size_t i = 0; i < linkage->readings.count; i++) {
        CrowdRow *row = &linkage->system.rows.items[i];
        if (!rowIsEased(row)) continue;
        double idle =
            row->share * row->weight * (row->offset - linkage->readings.items[i].drivenRate);
        row->lean = idle + (row->lean - idle) * kept;
    }
}

void easingFinish(Linkage *linkage) {
    for (size_t i = 0; i < linkage->readings.count; i++) {
        const RowReading *reading = &linkage->readings.items[i];
        CrowdRow *row = &linkage->system.rows.items[i];
        if (rowIsEased(row))
            row->bound = reading->pull > reading->gap * reading->mass ? ROW_WITHIN : ROW_AT_UPPER;
    }
}

static bool anyOverruns(const RowSystem *system) {
    FOR_EACH_ROW(row, system) {
        if (rowIsEased(row) && overrunOf(system, row) > PRESSED_OVERRUN * row->leeway) return true;
    }
    return false;
}

// The velocities hold what the contacts have done, so they are changed and not found anew.
bool easingResume(Linkage *linkage) {
    RowSystem *system = &linkage->system;
    if (!system->eased || !system->touched) return false;
    system->touched = false;
    system->pressed = true;
    if (!anyOverruns(system)) return false;
    easingFollow(linkage);
    for (size_t i = 0; i < system->rows.count; i++) {
        CrowdRow *row = &system->rows.items[i];
        if (!rowIsEased(row)) continue;
        double unbounded = rowUnboundedImpulse(system, row);
        double before = rowEasedImpulse(row, unbounded);
        weigh(&linkage->readings.items[i], row);
        rowsAddPending(system, row, rowEasedImpulse(row, unbounded) - before);
    }
    rowsTakePending(system);
    easingFinish(linkage);
    return true;
}
