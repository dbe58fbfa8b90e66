#include "core/solve/crowd/projection.h"

#include "core/solve/crowd/effort.h"
#include "core/solve/crowd/gauges.h"
#include "core/solve/crowd/margins.h"
#include "core/solve/crowd/survey.h"

// Bodies this deep in each other were put there, and may take some ticks to part.
static const float PARTING_OVERLAP = 0.8F;

enum { ROUNDS = 6, MENDING_ROUNDS = 20, PARTING_ROUNDS = 2, MOST_HALVINGS = 12 };

// While it lasts, the slots' velocities are shifts.
static void measure(Substepper *stepper) {
    const Slots *slots = stepper->sweeper.batches->slots;
    for (size_t i = 0; i < slots->velocities.count; i++)
        slots->velocities.items[i] =
            (SlotVelocity){.inverseMass = slots->velocities.items[i].inverseMass};
    ContactSurvey survey = {
        .goal = SURVEY_PROJECT, .substep = 1, .allowedOverlap = 0.7F * effortOverlap(slots)};
    batchesSurvey(stepper->sweeper.batches, &survey);
    linkageRead(stepper->sweeper.linkage, stepper->time);
    stepper->overlap = survey.overlap;
}

static void solveShifts(Substepper *stepper, int round) {
    JointStep step = {.goal = JOINTS_PROJECT, .substep = stepper->lastSubstep};
    Linkage *linkage = stepper->sweeper.linkage;
    linkage->whipping = round > 0 && linkage->stretch > MOST_STRETCH / 2;
    linkage->parting =
        stepper->overlap > effortOverlap(linkage->slots) && linkage->stretch <= MOST_STRETCH / 2;
    bool brief = round == 0 || stepper->overlap > PARTING_OVERLAP;
    sweeperSolve(&stepper->sweeper, step,
                 effortForProjection(&stepper->sweeper, stepper->overlap, brief));
    sweeperCommit(&stepper->sweeper, step);
    linkage->whipping = linkage->parting = false;
}

// Shifts by the true masses keep the centre of mass, but light bodies are slow to lift heavy ones.
static void weighAllAlike(const Substepper *stepper) {
    const Batches *batches = stepper->sweeper.batches;
    for (size_t i = 0; i < batches->slots->count; i++)
        batches->slots->velocities.items[i].inverseMass = 1;
    Pass pass = batchesPass(batches);
    lanesKernel()->weigh(&pass);
    linkageWeigh(stepper->sweeper.linkage);
}

static bool isInPlace(const Substepper *stepper) {
    const Linkage *linkage = stepper->sweeper.linkage;
    return stepper->overlap <= effortOverlap(linkage->slots) &&
           linkage->stretch <= effortStretch(linkage, stepper->cold);
}

static bool isWithinBounds(const Substepper *stepper) {
    return stepper->overlap < 0.8 * MOST_OVERLAP &&
           stepper->sweeper.linkage->stretch < 0.8 * MOST_STRETCH;
}

// Joints that cannot all be met ask for a shift without bound, which is halved until it does no
// harm.
static void shiftNoWorse(Substepper *stepper) {
    const Slots *slots = stepper->sweeper.batches->slots;
    Linkage *linkage = stepper->sweeper.linkage;
    double before = linkage->stretch;
    slotsShift(slots);
    if (before <= MOST_STRETCH || stepper->overlap > effortOverlap(slots)) return;
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
        linkageRead(linkage, stepper->time);
        if (linkage->stretch <= before) return;
        float share = halving == 0 ? -0.5F : 0.5F;
        for (size_t i = 0; i < slots->count; i++) {
            SlotVelocity *shift = &slots->velocities.items[i];
            shift->x *= share;
            shift->y *= share;
            shift->turn *= share;
        }
        slotsShift(slots);
    }
}

bool projectPositions(Substepper *stepper) {
    const Batches *batches = stepper->sweeper.batches;
    Slots *slots = batches->slots;
    if (isInPlace(stepper)) return true;
    if (!tickAllocated(slots->arena->tick, listCopy(&stepper->saved, &slots->velocities)))
        return false;
    measure(stepper);
    double first = stepper->sweeper.linkage->stretch;
    for (int round = 0; !isInPlace(stepper); round++) {
        // A long chain that whips may be out by whole links, and comes right only by degrees.
        double stretch = stepper->sweeper.linkage->stretch;
        bool mending = stretch > MOST_STRETCH / 2 && stretch < first / 2 &&
                       !linkageIsRelaxed(stepper->sweeper.linkage);
        int most = mending ? MENDING_ROUNDS : ROUNDS;
        if (round >= (stepper->overlap > PARTING_OVERLAP ? PARTING_ROUNDS : most)) break;
        if (effortIsSpent(stepper->sweeper.linkage) && isWithinBounds(stepper)) break;
        if (effortIsExhausted(stepper->sweeper.linkage)) break;
        if (round == 1) {
            weighAllAlike(stepper);
            linkageRead(stepper->sweeper.linkage, stepper->time);
        }
        solveShifts(stepper, round);
        // Shifts that are longer than the margins may run into other bodies.
        if (batches->fleeting || slotsShiftWouldStray(slots)) {
            if (!substepsSearchFor(stepper, 0, 0)) return false;
            measure(stepper);
            solveShifts(stepper, round);
        }
        float before = stepper->overlap;
        shiftNoWorse(stepper);
        measure(stepper);
        // There may be no room for them all.
        if (round >= 2 && before > 1.5 * MOST_OVERLAP &&
            fabsf(stepper->overlap - before) < 0.02F * before)
            break;
    }
    return listCopy(&slots->velocities, &stepper->saved);
}
