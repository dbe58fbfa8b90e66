#include "core/solve/crowd/gauges.h"

#include "base/maths.h"

// A taut chain cannot turn its links to give way, so long arms on small bodies must not make a row
// softer than this many times. A bar that is held by its ends has 4.
static const double MOST_ARMS = 5;

int gaugeAsk(const Linkage *linkage, const CrowdLink *held, float time, JointRow *rows) {
    const Slots *slots = linkage->slots;
    Motion motions[MAX_LINK_BODIES];
    for (int end = 0; end < held->endCount; end++)
        motions[end] = slotsMotion(slots, held->ends[end]);
    return linkRowsAt(slots->arena->tick->world, held->link, time * slots->scale.time, motions,
                      rows);
}

// A textbook integrator has already felt an elastic row.
uint32_t gaugeSlotOf(const Slots *slots, const CrowdLink *held, const JointRow *row, int term) {
    Index mover = held->ends[row->terms[term].end];
    if (row->elastic && slots->arena->movers.items[mover].role == ROLE_TEXTBOOK)
        return slots->count;
    return slotOfMover(slots, mover);
}

// Returns the part of the row's rate that the crowd's bodies give it.
static double takeTerms(Linkage *linkage, const CrowdLink *held, const JointRow *given,
                        const CrowdRow *row) {
    const Slots *slots = linkage->slots;
    RowSystem *system = &linkage->system;
    double rate = 0;
    FOR_EACH_ENTRY(entry, system, row) {
        const RowNode *node = &system->nodes.items[entry->node];
        double unit = node->perGyration / slots->scale.length;
        *entry = (RowEntry){.node = entry->node};
        for (int t = 0; t < given->termCount; t++) {
            if (gaugeSlotOf(slots, held, given, t) != node->slot) continue;
            const RowTerm *term = &given->terms[t];
            entry->along.at[0] += term->linear.x;
            entry->along.at[1] += term->linear.y;
            entry->along.at[TURN] += term->angular * unit;
            entry->reach += term->reach * unit;
        }
        const SlotVelocity *v = &system->velocities[node->slot];
        rate += entryAlong(entry, &(BlockVector){{v->x, v->y, v->turn}});
    }
    return rate;
}

static void takeRow(Linkage *linkage, const CrowdLink *held, const JointRow *given, size_t number) {
    const Scale *scale = &linkage->slots->scale;
    RowReading *reading = &linkage->readings.items[number];
    double perLength = 1 / scale->length;
    double perSpeed = perLength * scale->time;
    double perForce = 1 / scale->force;
    reading->drivenRate = given->rate * perSpeed -
                          takeTerms(linkage, held, given, &linkage->system.rows.items[number]);
    reading->error = given->error * perLength;
    reading->size = given->size * perLength;
    reading->bias = given->bias * scale->time * perSpeed;
    reading->lower = given->lower * perForce;
    reading->upper = given->upper * perForce;
    reading->stiffness = given->stiffness * scale->length * perForce;
    reading->damping = given->damping * scale->speed * perForce;
    reading->curvature = given->curvature * scale->length;
    reading->elastic = given->elastic;
    reading->driven = given->driven;
    linkage->motorised |= given->driven;
}

static void updatePose(const Linkage *linkage, size_t index, double perLength) {
    const Slots *slots = linkage->slots;
    const RowNode *node = &linkage->system.nodes.items[index];
    const Mover *mover = slotsMover(slots, node->slot);
    const SlotTravel *travel = &slots->travels.items[node->slot];
    NodePose *pose = &linkage->poses.items[index];
    pose->shift =
        vecAddScaled((Vec){travel->x, travel->y}, vecSub(mover->position, pose->origin), perLength);
    if (node->perGyration == 0) return;
    double angle = mover->angle + travel->turn * node->perGyration;
    if (angle != pose->angle) pose->turn = turnFromRadians(angle);
    pose->angle = angle;
    pose->spin = slots->velocities.items[node->slot].turn * node->perGyration;
}

static Vec linearOf(const RowEntry *entry) {
    return (Vec){entry->along.at[0], entry->along.at[1]};
}

static void setEntry(RowEntry *entry, Vec along, Vec arm, double perGyration) {
    entry->along = (BlockVector){{along.x, along.y, vecCross(arm, along) * perGyration}};
    entry->reach = vecDot(arm, along) * perGyration;
}

static void followPin(const Linkage *linkage, const CrowdRow *row, RowReading *reading) {
    const RowSystem *system = &linkage->system;
    double error = reading->rest;
    double bias = 0;
    const Vec *given = reading->arms;
    FOR_EACH_ENTRY(entry, system, row) {
        const NodePose *pose = &linkage->poses.items[entry->node];
        Vec along = linearOf(entry);
        Vec arm = vecRotate(*given++, pose->turn);
        setEntry(entry, along, arm, system->nodes.items[entry->node].perGyration);
        error += vecDot(along, vecAdd(pose->shift, arm));
        bias -= pose->spin * pose->spin * vecDot(along, arm);
    }
    reading->error = error;
    reading->bias = bias;
}

static void followTurning(const Linkage *linkage, const CrowdRow *row, RowReading *reading) {
    if (reading->driven) return;
    reading->error = reading->rest;
    for (uint32_t i = 0; i < row->count; i++)
        reading->error +=
            reading->arms[i].x *
            linkage->poses.items[linkage->system.entries.items[row->first + i].node].angle;
}

// It is measured to the first entry's anchor, from the second's or from a fixed one.
static void followDistance(const Linkage *linkage, const CrowdRow *row, RowReading *reading) {
    const RowSystem *system = &linkage->system;
    RowEntry *entries = &system->entries.items[row->first];
    Vec apart = reading->base;
    Vec velocity = {0, 0};
    Vec inward = {0, 0};
    Vec arms[2];
    for (uint32_t i = 0; i < row->count; i++) {
        const NodePose *pose = &linkage->poses.items[entries[i].node];
        const double *free = system->nodes.items[entries[i].node].free.at;
        double sign = i == 0 ? 1 : -1;
        arms[i] = vecRotate(reading->arms[i], pose->turn);
        apart = vecAddScaled(apart, vecAdd(pose->shift, arms[i]), sign);
        velocity = vecAddScaled(
            velocity, vecAddScaled((Vec){free[0], free[1]}, vecPerp(arms[i]), pose->spin), sign);
        inward = vecAddScaled(inward, arms[i], -sign * pose->spin * pose->spin);
    }
    double length = sqrt(vecDot(apart, apart));
    reading->curvature = length > 0 ? 1 / length : 0;
    Vec along = length > 0 ? vecScale(apart, reading->curvature) : linearOf(entries);
    double across = vecCross(along, velocity);
    reading->error = length - reading->rest;
    reading->bias = vecDot(along, inward) + across * across * reading->curvature;
    for (uint32_t i = 0; i < row->count; i++)
        setEntry(&entries[i], i == 0 ? along : vecScale(along, -1), arms[i],
                 system->nodes.items[entries[i].node].perGyration);
}

// Works back from the row as it is to what stays the same.
void gaugeStart(Linkage *linkage, const CrowdLink *held, const JointRow *given, size_t number) {
    takeRow(linkage, held, given, number);
    if (!held->plain) return;
    const RowSystem *system = &linkage->system;
    const CrowdRow *row = &system->rows.items[number];
    const RowEntry *entries = &system->entries.items[row->first];
    RowReading *reading = &linkage->readings.items[number];
    reading->form = given->form;
    reading->rest = reading->error;
    if (given->form == FORM_DISTANCE) {
        reading->rest = 1 / reading->curvature - reading->error;
        reading->size = greater(reading->size, reading->rest);
        reading->base = vecScale(linearOf(entries), 1 / reading->curvature);
    }
    for (uint32_t i = 0; i < row->count; i++) {
        updatePose(linkage, entries[i].node, 1 / linkage->slots->scale.length);
        const NodePose *pose = &linkage->poses.items[entries[i].node];
        double perGyration = system->nodes.items[entries[i].node].perGyration;
        Vec levers = vecScale((Vec){entries[i].reach, -entries[i].along.at[TURN]},
                              perGyration > 0 ? 1 / perGyration : 0);
        Vec arm = vecRotate(levers, linearOf(&entries[i]));
        Vec anchor = vecAdd(pose->shift, arm);
        reading->arms[i] = vecUnrotate(arm, pose->turn);
        if (given->form == FORM_PIN) reading->rest -= vecDot(linearOf(&entries[i]), anchor);
        if (given->form == FORM_DISTANCE)
            reading->base = vecAddScaled(reading->base, anchor, i == 0 ? -1 : 1);
        if (given->form != FORM_TURNING) continue;
        reading->arms[i].x = -levers.y;
        reading->rest += levers.y * pose->angle;
    }
}

static void sumUp(Linkage *linkage, const CrowdRow *row, RowReading *reading) {
    const RowSystem *system = &linkage->system;
    double inverseMass = 0;
    double squares = 0;
    double linear = 0;
    double ownRate = 0;
    double acrossRate = 0;
    FOR_EACH_ENTRY(entry, system, row) {
        const RowNode *node = &system->nodes.items[entry->node];
        double square = entryAlong(entry, &entry->along);
        ownRate += entryAlong(entry, &node->free);
        acrossRate += entryAcross(entry, &node->free);
        squares += square;
        linear += vecDot(linearOf(entry), linearOf(entry));
        inverseMass += square * node->rows * node->inverseMass;
    }
    reading->ownRate = ownRate;
    reading->acrossRate = acrossRate;
    reading->mass = inverseMass > 0 ? 1 / inverseMass : 0;
    if (linear > 0) squares = lesser(squares, MOST_ARMS * linear);
    reading->perLength = squares > 0 ? 1 / squares : 0;
    if (reading->elastic) {
        linkage->pace =
            greater(linkage->pace, (reading->stiffness + reading->damping) * inverseMass);
        return;
    }
    if (!(reading->size > 0)) return;
    if (fabs(reading->error) > linkage->stretch * reading->size && readingIsHeld(reading))
        linkage->stretch = fabs(reading->error) / reading->size;
    if (row->bound == ROW_WITHIN && fabs(reading->bias) > linkage->whirl * reading->size)
        linkage->whirl = fabs(reading->bias) / reading->size;
}

static void readLink(Linkage *linkage, const CrowdLink *held, float time) {
    JointRow rows[MAX_LINK_ROWS];
    if (!held->plain) gaugeAsk(linkage, held, time, rows);
    size_t at = held->firstRow;
    for (unsigned acting = held->acting; acting != 0; acting &= acting - 1, at++) {
        const CrowdRow *row = &linkage->system.rows.items[at];
        RowReading *reading = &linkage->readings.items[at];
        switch (reading->form) {
        case FORM_PIN: followPin(linkage, row, reading); break;
        case FORM_DISTANCE: followDistance(linkage, row, reading); break;
        case FORM_TURNING: followTurning(linkage, row, reading); break;
        default: takeRow(linkage, held, &rows[__builtin_ctz(acting)], at);
        }
        sumUp(linkage, row, reading);
    }
}

void linkageRead(Linkage *linkage, float time) {
    double perLength = 1 / linkage->slots->scale.length;
    linkage->stretch = linkage->pace = linkage->whirl = 0;
    rowsRead(&linkage->system);
    for (size_t i = 0; i < linkage->system.nodes.count; i++)
        updatePose(linkage, i, perLength);
    for (size_t i = 0; i < linkage->links.count; i++)
        if (!crowdLinkIsBroken(&linkage->links.items[i]))
            readLink(linkage, &linkage->links.items[i], time);
    linkage->pace = sqrt(linkage->pace);
    linkage->whirl = sqrt(linkage->whirl);
    linkage->system.work += (uint64_t)linkageReadCost(linkage);
}

// Aiming the rows and keeping their forces, which go with each reading, are counted in.
double linkageReadCost(const Linkage *linkage) {
    return 2 * (double)linkage->readings.count + 3 * (double)linkage->otherRows;
}
