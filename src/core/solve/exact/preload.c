#include "core/solve/exact/preload.h"

// How a contact moves after the impulses that were last found.
typedef struct Nudge {
    double rate, slip;
} Nudge;

static SolverRow *rowsOf(const Island *island, const Constraint *constraint) {
    return &island->solver.rows.items[constraint->row];
}

static Nudge nudgeOf(const Island *island, const Constraint *contact) {
    const SolverRow *rows = rowsOf(island, contact);
    Nudge nudge = {contact->gap.rate + rowMeasure(&island->solver, &rows[0]), 0};
    if (contact->rubs) nudge.slip = contact->gap.slip + rowMeasure(&island->solver, &rows[1]);
    return nudge;
}

static bool isMotion(const Island *island, const Constraint *contact, double speed) {
    return fabs(speed) * island->arena->tick->dt > contact->skin;
}

// The speed along a row that a force takes away within a skin: v^2 = 2 (F / m) skin
static double faintSpeed(const Constraint *contact, const SolverRow *row, double force) {
    return sqrt(2 * force * row->inverseMass * contact->skin);
}

// Friction is lent as it would act meanwhile: against a slip that goes on, and else as it does now.
// Returns whether that leaves any to stop a faint slip with.
static bool chooseFriction(const Island *island, Constraint *contact, double slip) {
    const SolverRow *row = &rowsOf(island, contact)[1];
    double limit = row->friction * contact->preload.x;
    double against = copysign(limit, -slip);
    bool faint = fabs(slip) <= faintSpeed(contact, row, row->friction * contact->normal);
    contact->preload.y =
        faint ? clamped(contact->preload.x * contact->tangent / contact->normal, -limit, limit)
              : against;
    return isMotion(island, contact, slip) && fabs(contact->preload.y - against) > 1e-6 * limit;
}

// To bring it back takes twice the impulse that stops it.
static bool choose(const Island *island, Constraint *contact) {
    const SolverRow *row = rowsOf(island, contact);
    if (contact->rebound > 0 || !(contact->normal > 0) || row->inverseMass == 0) return false;
    double faint = faintSpeed(contact, row, contact->normal);
    Nudge nudge = nudgeOf(island, contact);
    if (nudge.rate > faint) return false;
    contact->preload = (Vec){2 * faint / row->inverseMass, 0};
    bool grips = contact->rubs && chooseFriction(island, contact, nudge.slip);
    return grips || isMotion(island, contact, nudge.rate);
}

bool preloadsChoose(Island *island) {
    bool spares = false;
    for (size_t i = 0; i < island->held.count; i++)
        if (!islandConstraint(island, i)->link)
            spares |= choose(island, islandConstraint(island, i));
    return spares;
}

// The motion starts short by as much, so that the row's total is what its limits bound.
static void lend(Solver *solver, SolverRow *row, double impulse) {
    row->amount += impulse;
    for (int end = 0; end < row->endCount; end++)
        for (int k = 0; k < 3; k++)
            solver->motion.items[row->slots[end]].at[k] -=
                row->along[end].at[k] * solver->inverse.items[row->slots[end]].at[k] * impulse;
}

void preloadsLend(Island *island) {
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *contact = islandConstraint(island, i);
        if (contact->preload.x == 0) continue;
        lend(&island->solver, &rowsOf(island, contact)[0], contact->preload.x);
        if (contact->rubs) lend(&island->solver, &rowsOf(island, contact)[1], contact->preload.y);
    }
}

void preloadsRecall(Island *island) {
    for (size_t i = 0; i < island->held.count; i++) {
        const Constraint *contact = islandConstraint(island, i);
        if (contact->preload.x == 0) continue;
        rowsOf(island, contact)[0].amount -= contact->preload.x;
        if (contact->rubs) rowsOf(island, contact)[1].amount -= contact->preload.y;
    }
}

bool preloadsDropFailed(Island *island) {
    bool any = false;
    for (size_t i = 0; i < island->held.count; i++) {
        Constraint *contact = islandConstraint(island, i);
        if (contact->preload.x == 0 || !isMotion(island, contact, nudgeOf(island, contact).rate))
            continue;
        contact->preload = (Vec){0, 0};
        any = true;
    }
    return any;
}

void preloadsClear(Island *island) {
    for (size_t i = 0; i < island->held.count; i++)
        islandConstraint(island, i)->preload = (Vec){0, 0};
}
