// The links of a crowd as one linear system in its bodies' velocities. Each row is a very stiff or
// a soft spring, so rows that repeat or contradict each other need no special care:
//     (M + sum of weight J'J) v = M u - sum of weight J' offset
// The system is factored where that is affordable, and relaxed row by row where it is not.
#ifndef PLUMMET_CORE_CROWD_MATRIX_H
#define PLUMMET_CORE_CROWD_MATRIX_H

#include "base/blocks.h"
#include "core/solve/crowd/lanes.h"

// Products in one factoring. Stiff springs need only three in a tick, and cannot be relaxed well.
enum { MOST_FACTOR_COST = 40000000, MOST_SPRING_FACTOR_COST = 80000000 };

enum { TURN = 2 }; // the axis after x and y

// A body that rows hold.
typedef struct RowNode {
    BlockVector velocity, lastVelocity;
    BlockVector free; // its velocity without the rows
    double mass, inverseMass;
    double stiffening, kept; // more mass for its turn, which has the velocity `kept`
    double perGyration;      // 0 unless some row turns it
    uint32_t slot;
    uint32_t rows; // that move it
} RowNode;

// One body's part of a row. Across the row is `along` turned by a right angle, with `reach`.
typedef struct RowEntry {
    BlockVector along;
    double reach;
    uint32_t node;
} RowEntry;

static inline double entryAlong(const RowEntry *entry, const BlockVector *velocity) {
    const double *along = entry->along.at;
    return along[0] * velocity->at[0] + along[1] * velocity->at[1] +
           along[TURN] * velocity->at[TURN];
}

static inline double entryAcross(const RowEntry *entry, const BlockVector *velocity) {
    const double *along = entry->along.at;
    return along[0] * velocity->at[1] - along[1] * velocity->at[0] +
           entry->reach * velocity->at[TURN];
}

static inline BlockVector entryJacobian(const RowEntry *entry, bool across) {
    return across ? (BlockVector){{-entry->along.at[1], entry->along.at[0], entry->reach}}
                  : entry->along;
}

// A broken row gives `lower`.
typedef enum RowBound { ROW_WITHIN, ROW_AT_LOWER, ROW_AT_UPPER, ROW_BROKEN } RowBound;

// impulse = -weight (along . v + offset), held between `lower` and `upper`. A second, unbounded
// impulse acts across it.
typedef struct CrowdRow {
    uint32_t first, count; // entries
    uint32_t firstPlace;   // in the matrix
    RowBound bound;
    double weight, offset, lower, upper;
    double acrossWeight, acrossOffset;
    double impulse, lastImpulse;
    double leeway;   // the speed by which it may miss before it leaves a bound
    double yielding; // in relaxation, the share of a missing impulse that is enough
    // An eased rope ignores its bounds, and gives `lean` and this share of that impulse.
    double share, lean;
} CrowdRow;

static inline bool rowIsEased(const CrowdRow *row) {
    return row->share > 0;
}

static inline double rowEasedImpulse(const CrowdRow *row, double unbounded) {
    return row->share * unbounded + row->lean;
}

// An empty list may have no memory, to which not even 0 may be added.
#define AFTER(items, count) ((count) > 0 ? (items) + (count) : (items))
#define FOR_EACH_ROW(row, system)                                                                  \
    for (CrowdRow * (row) = (system)->rows.items, *end = AFTER(row, (system)->rows.count);         \
         (row) < end; (row)++)
#define FOR_EACH_ENTRY(entry, system, row)                                                         \
    for (RowEntry * (entry) = AFTER((system)->entries.items, (row)->first),                        \
                    *last = AFTER(entry, (row)->count);                                            \
         (entry) < last; (entry)++)

typedef struct RowSystem {
    SlotVelocity *velocities;
    LIST(RowNode) nodes;
    LIST(RowEntry) entries;
    LIST(CrowdRow) rows;
    LIST(BlockVector) vector;
    Blocks matrix;
    bool direct;     // it is factored
    bool idle;       // no row has any weight
    bool eased;      // its ropes have been, in this tick: see easing.h
    bool touched;    // contacts or breaks have moved its bodies since the last round of that
    bool pressed;    // or in the last solve
    bool pending;    // `vector` holds impulses that the bodies have yet to take
    double patience; // the factorings that may yet be spent on finding which rows hold
    double easings;  // the factorings that easing may take in this solve
    uint64_t work;   // in this tick
} RowSystem;

static inline double rowUnboundedImpulse(const RowSystem *system, const CrowdRow *row) {
    double miss = row->offset;
    FOR_EACH_ENTRY(entry, system, row) {
        miss += entryAlong(entry, &system->nodes.items[entry->node].velocity);
    }
    return -row->weight * miss;
}

// What one factoring and one solve cost, in sweeps of one batch. A net's factoring takes about half
// of that where the processor has wide registers.
double rowsFactorCost(const RowSystem *system);
double rowsSolveCost(const RowSystem *system);

// Whether its bodies are joined in some loop, which takes more to factor than a tree.
bool rowsHaveLoops(const RowSystem *system);

// Once the nodes and the rows' entries are listed.
bool rowsAnalyse(RowSystem *system, uint64_t mostCost);
// Once the weights are set.
void rowsFactor(RowSystem *system);

#endif
