#include "core/solve/exact/foresee.h"

#include "core/solve/exact/crossing.h"
#include "core/solve/exact/dynamics.h"
#include "core/solve/exact/watch.h"
#include "core/solve/path.h"

enum { HALVINGS = 48, MOST_LOOKS = 256 };

// Of its size: a redundant row that drifts by more is no longer kept by the others.
static const double DRIFT = 1e-11;

static void placeMember(Island *island, Index index) {
    const Mover *mover = &island->arena->movers.items[index];
    if (mover->slot != NO_INDEX)
        island->members.items[mover->slot].collider.motion =
            pathMotion(island->arena, mover, island->time);
}

static JointRow rowAt(Island *island, const Constraint *constraint, double time) {
    JointRow rows[MAX_LINK_ROWS];
    island->time = time;
    for (int end = 0; end < constraint->endCount; end++)
        placeMember(island, constraint->ends[end]);
    islandLinkRows(island, constraint->link, rows);
    budgetSpend(&island->solver.budget, COST_CHANGE_TEST, 1);
    return rows[constraint->linkRow];
}

// One row's search.
typedef struct Lookout {
    Island *island;
    const Constraint *constraint;
    double tolerance;
    double floor; // the room below which an open row has closed
    double startError;
} Lookout;

// A length that falls below zero when the row changes.
static double roomToChange(const Lookout *lookout, const JointRow *row) {
    const Constraint *constraint = lookout->constraint;
    double dt = lookout->island->arena->tick->dt;
    if (constraint->redundant)
        return DRIFT * row->size + 1e-3 * constraint->skin - fabs(row->error - lookout->startError);
    if (constraint->open) return rowRoom(row) - lookout->floor;
    if (!row->driven) return 2 * lookout->tolerance - rowOpening(row) * dt;
    return constraint->grip == GRIP_SLIDING ? constraint->slides * row->rate * dt
                                            : 2 * lookout->tolerance - fabs(row->rate) * dt;
}

static double closingOf(const Lookout *lookout, const JointRow *row) {
    return -rowOpening(row) * lookout->island->arena->tick->dt;
}

typedef struct RowSample {
    double time;
    JointRow row;
} RowSample;

typedef struct RowLength {
    const Lookout *lookout;
    double (*lengthOf)(const Lookout *, const JointRow *);
} RowLength;

static double rowLengthAt(const void *context, double time) {
    const RowLength *length = context;
    JointRow row = rowAt(length->lookout->island, length->lookout->constraint, time);
    return length->lengthOf(length->lookout, &row);
}

// When a length that is not negative at `before` has just become so.
static double firstTime(const Lookout *lookout,
                        double (*lengthOf)(const Lookout *, const JointRow *),
                        const RowSample *before, const RowSample *after) {
    return crossingTime(
        (Crossing){rowLengthAt,
                   &(RowLength){lookout, lengthOf},
                   {before->time, after->time},
                   {lengthOf(lookout, &before->row), lengthOf(lookout, &after->row)},
                   lookout->constraint->skin});
}

// A steady spin takes one long step, in which an anchor may go round many times.
static int looksNeeded(const Island *island, const Constraint *constraint, double span) {
    double spin = 0;
    for (int end = 0; end < constraint->endCount; end++)
        spin += fabs(island->arena->movers.items[constraint->ends[end]].spin);
    return (int)lesser(2 + 2 * spin * span, MOST_LOOKS);
}

// A row that closes and opens again between two looks is caught where its room is least.
static double rowChangeTime(Island *island, const Constraint *constraint, double end) {
    RowSample last = {island->now, rowAt(island, constraint, island->now)};
    Lookout lookout = {island, constraint, watchTolerance(constraint), 0, last.row.error};
    if (rowRoom(&last.row) <= 2 * lookout.tolerance)
        lookout.floor = lesser(rowRoom(&last.row), 0) - lookout.tolerance / 4;
    int looks = looksNeeded(island, constraint, end - island->now);
    for (int i = 1; i <= looks; i++) {
        double time = i == looks ? end : island->now + (end - island->now) * i / looks;
        RowSample next = {time, rowAt(island, constraint, time)};
        if (roomToChange(&lookout, &next.row) < 0)
            return firstTime(&lookout, roomToChange, &last, &next);
        double dip = (rowOpening(&next.row) - rowOpening(&last.row)) * (time - last.time);
        if (constraint->open && rowOpening(&last.row) < 0 && rowOpening(&next.row) > 0 &&
            rowRoom(&next.row) - dip < lookout.floor) {
            time = firstTime(&lookout, closingOf, &last, &next);
            RowSample nearest = {time, rowAt(island, constraint, time)};
            if (roomToChange(&lookout, &nearest.row) < 0)
                return firstTime(&lookout, roomToChange, &last, &nearest);
        }
        last = next;
    }
    return end;
}

static bool isStrainedAt(Island *island, double time) {
    island->time = time;
    for (size_t i = 0; i < island->members.count; i++)
        placeMember(island, island->members.items[i].collider.index);
    return islandAccelerate(island, 1) && watchIsStrained(island);
}

// The step's stages are only near the path, so the forces are found again on it.
static double strainTime(Island *island, double end) {
    double before = island->now;
    double after = lesser(island->strainedAt, end);
    if (isinf(island->strainedAt)) return end;
    if (!isStrainedAt(island, after)) {
        before = after;
        after = end;
        if (before == end || !isStrainedAt(island, end)) return end;
    }
    for (int i = 0; i < HALVINGS - 8; i++) {
        double middle = (before + after) / 2;
        *(isStrainedAt(island, middle) ? &after : &before) = middle;
    }
    return after;
}

double foreseeChange(Island *island, double end) {
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *constraint = islandConstraint(island, i);
        if (constraint->link && (constraint->redundant || rowSide(&constraint->joint) != 0 ||
                                 constraintCanSlip(constraint)))
            end = rowChangeTime(island, constraint, end);
    }
    end = strainTime(island, end);
    island->time = island->now;
    return end;
}
