// What holds movers together within a tick: lasting contacts, and the rows of links.
#ifndef PLUMMET_CORE_CONSTRAINTS_H
#define PLUMMET_CORE_CONSTRAINTS_H

#include "core/solve/mover.h"

typedef enum Grip {
    GRIP_STUCK,    // static friction holds it
    GRIP_BREAKING, // it starts to slip
    GRIP_SLIDING,
} Grip;

// In the step being tried: see margins.h.
typedef struct MarginRange {
    double start, least, most;
} MarginRange;

typedef struct Constraint {
    const Link *link; // NULL for a contact
    int linkRow;      // which of its rows this is
    bool sole; // it is all of its link, and has both its ends, so it can be measured in place
    Contact contact;
    Index ends[MAX_ROW_TERMS]; // a contact's a and b, or the mover of each of a row's terms
    Index next[MAX_ROW_TERMS]; // in the list of each
    int endCount;
    Material material;
    double normal, tangent; // the force on b; of a link, along its row

    double joinedAt;
    double skin;
    double rebound;                   // the rate at which an impact sends it apart
    Vec forces[MAX_ROW_TERMS];        // on each end, at the start of the present path
    double startNormal, startTangent; // likewise
    Vec meanForce;                    // on b, over all of that path
    Grip grip;
    int8_t slides;  // along the tangent or against it
    bool struck;    // by an impact that is being solved
    bool softly;    // of a one-sided row: so softly that it lifts no other
    bool open;      // a one-sided row that has room, and so no force
    bool redundant; // the other rows keep it, so only impacts have a row for it
    // The impact that is being solved ends it, and it takes no impulse but `carried`.
    bool snapped;
    double carried;
    Vec lead;         // the rate and the slip that an impact is to make up for: see impactLock
    Vec preload;      // along its normal and its tangent: see preload.h
    const Link *weld; // that takes the place of a contact which sticks
    bool gathered, cut;
    // While it is gathered into an island.
    Gap gap;        // of a link, only the distance, its rate and that rate's bias
    JointRow joint; // of a link
    Index row;      // its first row in the solver, which a friction row follows
    MarginRange margins[2];
    bool changes; // of a contact: before the end of the span that is being searched
    bool rubs;    // it has a friction row
} Constraint;

typedef struct Constraints {
    LIST(Constraint) all;
    Index spare; // the first that was cut, for using again
    // What a try that fails must undo: links as they were before it, and the welds that it added.
    LIST(Link) kept;
    size_t welds;
} Constraints;

static inline bool constraintIsElastic(const Constraint *constraint) {
    return constraint->link && constraint->joint.elastic;
}

// Whether it has no row in the solver for forces.
static inline bool constraintIsIdle(const Constraint *constraint) {
    return constraint->link &&
           (constraint->joint.elastic || constraint->open || constraint->redundant);
}

// Whether it is a motor that can be overcome.
static inline bool constraintCanSlip(const Constraint *constraint) {
    return constraint->link && constraint->joint.driven && isfinite(constraint->joint.upper);
}

// Whether it has no row in the solver for impulses and corrections.
static inline bool constraintYields(const Constraint *constraint) {
    return constraintIsElastic(constraint) || constraint->open || constraintCanSlip(constraint);
}

// A joint that is off by no more than this is put right at once.
static inline double jointSlack(const JointRow *row) {
    return 1e-4 * row->size;
}

// Which of its ends a mover is.
static inline int constraintEndOf(const Constraint *constraint, Index mover) {
    int end = 0;
    while (constraint->ends[end] != mover)
        end++;
    return end;
}

// The constraint after this one in a mover's list. Things that never move keep no list.
static inline Index constraintNext(const Constraint *constraint, Index mover) {
    return constraint->next[constraintEndOf(constraint, mover)];
}

#define FOR_EACH_CONSTRAINT(store, arena, mover, t)                                                \
    for (Index t = (arena)->movers.items[mover].constraints; (t) != NO_INDEX;                      \
         (t) = constraintNext(&(store)->all.items[t], mover))

// A link's comes with its ends. NO_INDEX when memory runs out.
Index constraintsAdd(Constraints *constraints, Arena *arena, Constraint constraint);
void constraintsCut(Constraints *constraints, Arena *arena, Index index);

// How many lasting contacts the pair has.
int constraintsCount(const Constraints *constraints, const Arena *arena, Index a, Index b);
// Whether a contact of the pair, whose gap is given, is one that already lasts.
bool constraintsHold(const Constraints *constraints, const Arena *arena, const Contact *contact,
                     const Gap *gap, const Collider *first, const Collider *second);

#endif
