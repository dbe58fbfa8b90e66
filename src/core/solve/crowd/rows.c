#include "core/solve/crowd/rows.h"

#include "core/solve/mover.h"

enum { BOUND_ROUNDS = 7 };

static inline BlockVector slotVelocity(const RowSystem *system, const RowNode *node) {
    const SlotVelocity *velocity = &system->velocities[node->slot];
    return (BlockVector){{velocity->x, velocity->y, velocity->turn}};
}

static inline void addScaled(BlockVector *sum, const BlockVector *vector, double factor) {
    sum->at[0] += vector->at[0] * factor;
    sum->at[1] += vector->at[1] * factor;
    sum->at[TURN] += vector->at[TURN] * factor;
}

void rowsRead(RowSystem *system) {
    for (size_t i = 0; i < system->nodes.count; i++)
        system->nodes.items[i].free = slotVelocity(system, &system->nodes.items[i]);
}

static double kineticEnergy(const RowSystem *system, bool solved) {
    double twice = 0;
    for (size_t i = 0; i < system->nodes.count; i++) {
        const RowNode *node = &system->nodes.items[i];
        const double *v = solved ? node->velocity.at : node->free.at;
        twice += node->mass *
                 (v[0] * v[0] + v[1] * v[1] + (node->perGyration > 0 ? v[TURN] * v[TURN] : 0));
    }
    return twice / 2;
}

double rowsKineticEnergy(const RowSystem *system) {
    return kineticEnergy(system, false);
}

double rowsEnergyMade(const RowSystem *system) {
    return kineticEnergy(system, true) - kineticEnergy(system, false);
}

// A turn that no row touches is left to the contacts.
static inline void writeSlot(const RowSystem *system, const RowNode *node) {
    SlotVelocity *velocity = &system->velocities[node->slot];
    velocity->x = toFloat(node->velocity.at[0]);
    velocity->y = toFloat(node->velocity.at[1]);
    if (node->perGyration > 0) velocity->turn = toFloat(node->velocity.at[TURN]);
}

static void writeSlots(const RowSystem *system) {
    for (size_t i = 0; i < system->nodes.count; i++)
        writeSlot(system, &system->nodes.items[i]);
}

// `vector` holds impulses.
static void takeImpulses(RowSystem *system) {
    blocksSolve(&system->matrix, system->vector.items);
    for (size_t i = 0; i < system->nodes.count; i++) {
        addScaled(&system->nodes.items[i].velocity, &system->vector.items[i], 1);
        writeSlot(system, &system->nodes.items[i]);
    }
    system->pending = false;
    system->work += (uint64_t)rowsSolveCost(system);
}

static double impulseAt(const CrowdRow *row, RowBound bound, double unbounded) {
    return bound == ROW_WITHIN ? unbounded : bound == ROW_AT_UPPER ? row->upper : row->lower;
}

static inline double impulseOf(const RowSystem *system, const CrowdRow *row) {
    if (rowIsEased(row)) return rowEasedImpulse(row, rowUnboundedImpulse(system, row));
    return impulseAt(row, row->bound,
                     row->bound == ROW_WITHIN ? rowUnboundedImpulse(system, row) : 0);
}

static inline void pushNodes(const RowSystem *system, const CrowdRow *row, double impulse) {
    FOR_EACH_ENTRY(entry, system, row) {
        RowNode *node = &system->nodes.items[entry->node];
        addScaled(&node->velocity, &entry->along, impulse * node->inverseMass);
    }
}

static void relax(RowSystem *system) {
    FOR_EACH_ROW(row, system) {
        double change = (rowUnboundedImpulse(system, row) - row->impulse) * row->yielding;
        double impulse = clamped(row->impulse + change, row->lower, row->upper);
        pushNodes(system, row, impulse - row->impulse);
        row->impulse = impulse;
    }
    system->work += (uint64_t)rowsSolveCost(system);
}

static void beginRelaxing(RowSystem *system) {
    FOR_EACH_ROW(row, system) {
        double inverseMass = 0;
        FOR_EACH_ENTRY(entry, system, row) {
            inverseMass +=
                entryAlong(entry, &entry->along) * system->nodes.items[entry->node].inverseMass;
        }
        row->yielding = 1 / (1 + row->weight * inverseMass);
        pushNodes(system, row, row->impulse);
    }
    writeSlots(system);
}

void rowsSolve(RowSystem *system) {
    if (system->idle) return;
    BlockVector *vector = system->vector.items;
    for (size_t i = 0; i < system->nodes.count; i++) {
        RowNode *node = &system->nodes.items[i];
        node->velocity = node->free;
        vector[i] = (BlockVector){{0, 0, node->stiffening * (node->kept - node->free.at[TURN])}};
    }
    if (!system->direct) {
        beginRelaxing(system);
        return;
    }
    FOR_EACH_ROW(row, system) {
        double along = impulseOf(system, row);
        if (along != 0) FOR_EACH_ENTRY(entry, system, row) {
                addScaled(&vector[entry->node], &entry->along, along);
            }
        if (row->acrossWeight == 0) continue;
        double across = row->acrossOffset;
        FOR_EACH_ENTRY(entry, system, row) {
            across += entryAcross(entry, &system->nodes.items[entry->node].free);
        }
        FOR_EACH_ENTRY(entry, system, row) {
            BlockVector jacobian = entryJacobian(entry, true);
            addScaled(&vector[entry->node], &jacobian, -row->acrossWeight * across);
        }
    }
    takeImpulses(system);
}

void rowsAddPending(RowSystem *system, const CrowdRow *row, double change) {
    if (!system->pending)
        memset(system->vector.items, 0, system->vector.count * sizeof(BlockVector));
    system->pending = true;
    FOR_EACH_ENTRY(entry, system, row) {
        addScaled(&system->vector.items[entry->node], &entry->along, change);
    }
}

// Where they are `settling` no row lets go, so that a rope that cannot make up its mind still
// holds. Those that are all but taut then hold too, or a line of them would take a round for each.
static void moveBounds(RowSystem *system, bool settling) {
    FOR_EACH_ROW(row, system) {
        if ((row->lower == -INFINITY && row->upper == INFINITY) || row->bound == ROW_BROKEN ||
            rowIsEased(row))
            continue;
        double unbounded = rowUnboundedImpulse(system, row);
        RowBound bound = unbounded < row->lower   ? ROW_AT_LOWER
                         : unbounded > row->upper ? ROW_AT_UPPER
                                                  : ROW_WITHIN;
        // From one bound straight to the other, a motor would swing between them for ever.
        if (bound != ROW_WITHIN && row->bound != ROW_WITHIN && bound != row->bound)
            bound = ROW_WITHIN;
        if (row->bound != ROW_WITHIN && fabs(unbounded) < row->weight * row->leeway)
            bound = settling ? ROW_WITHIN : row->bound;
        if (bound == row->bound || (settling && bound != ROW_WITHIN)) continue;
        rowsAddPending(system, row,
                       impulseAt(row, bound, unbounded) - impulseAt(row, row->bound, unbounded));
        row->bound = bound;
    }
    system->work += system->rows.count / 8;
}

void rowsTryBounds(RowSystem *system) {
    moveBounds(system, false);
    system->patience--;
    rowsTakePending(system);
}

bool rowsSettleBounds(RowSystem *system) {
    if (!system->direct || system->idle) return false;
    int round = 0;
    for (bool last = false; !last; round++) {
        last = system->patience < 1;
        moveBounds(system, last || round >= BOUND_ROUNDS);
        if (!system->pending) break;
        system->patience--;
        rowsTakePending(system);
    }
    return round > 0;
}

void rowsBreak(RowSystem *system, CrowdRow *row, double impulse) {
    if (system->direct && !system->idle) rowsAddPending(system, row, impulse - row->impulse);
    row->bound = ROW_BROKEN;
    row->share = 0;
    system->touched = true;
    row->lower = row->upper = impulse;
}

void rowsTakePending(RowSystem *system) {
    if (!system->pending) return;
    rowsFactor(system);
    takeImpulses(system);
}

void rowsFindImpulses(RowSystem *system) {
    if (!system->direct && !system->idle) return;
    FOR_EACH_ROW(row, system) {
        row->impulse = system->idle ? 0 : impulseOf(system, row);
    }
}

void rowsExtrapolate(RowSystem *system, double momentum) {
    if (system->idle) return;
    for (size_t i = 0; i < system->nodes.count; i++) {
        RowNode *node = &system->nodes.items[i];
        BlockVector gain = node->velocity;
        addScaled(&gain, &node->lastVelocity, -1);
        node->lastVelocity = node->velocity;
        if (momentum == 0) continue;
        addScaled(&node->velocity, &gain, momentum);
        writeSlot(system, node);
    }
    if (system->direct) return;
    FOR_EACH_ROW(row, system) {
        double now = row->impulse;
        if (momentum > 0) row->impulse += (now - row->lastImpulse) * momentum;
        row->lastImpulse = now;
    }
}

void rowsRespond(RowSystem *system) {
    if (system->idle) return;
    bool touched = false;
    for (size_t i = 0; i < system->nodes.count; i++) {
        RowNode *node = &system->nodes.items[i];
        const double *known = node->velocity.at;
        BlockVector now = slotVelocity(system, node);
        BlockVector change = {{now.at[0] - toFloat(known[0]), now.at[1] - toFloat(known[1]),
                               node->perGyration > 0 ? now.at[TURN] - toFloat(known[TURN]) : 0}};
        if (!system->direct) addScaled(&node->velocity, &change, 1);
        system->vector.items[i] = (BlockVector){
            {node->mass * change.at[0], node->mass * change.at[1], node->mass * change.at[TURN]}};
        touched |= (change.at[0] != 0) | (change.at[1] != 0) | (change.at[TURN] != 0);
    }
    if (!system->direct) {
        relax(system);
        writeSlots(system);
    } else if (touched) {
        system->touched = true;
        takeImpulses(system);
    }
}

void rowsFree(RowSystem *system) {
    listFree(&system->nodes);
    listFree(&system->entries);
    listFree(&system->rows);
    listFree(&system->vector);
    blocksFree(&system->matrix);
}

size_t rowsBytes(const RowSystem *system) {
    return listBytes(&system->nodes) + listBytes(&system->entries) + listBytes(&system->rows) +
           listBytes(&system->vector) + blocksBytes(&system->matrix);
}
