#include "core/solve/crowd/sweeps.h"

#include "core/solve/crowd/carriers.h"
#include "core/solve/crowd/fates.h"

enum {
    BOUND_ROUNDS = 3,
    EASED_ROUNDS = 5, // where ropes are eased, with only so many sweeps after the first
    EASED_SWEEPS = 24,
    BREAKING_ROUNDS = 8,
    BREAKING_SWEEPS = 16,
    RELAXED_SWEEPS = 14,
    WHOLE_SWEEP_EVERY = 8
};

// Nesterov's own k / (k + 3) never overshoots far, so a solve may stop anywhere and the next start
// from its forces. One that has time to finish gets there sooner with more.
static const float CAUTIOUS = 3;
static const float BOLD = 0.3F;
static const double LONG_SOLVE = 30; // sweeps

// Relaxation passes a load on only so fast, so a web's joints are damped springs.
static const double WEB_MENDING = 0.2;
static const float WEB_SOFTNESS = 0.0045F;

static double contactCost(const Batches *batches) {
    return (double)batches->all.count + (double)batches->seconds.count / 2 +
           batches->slots->count / 16.0 + 4;
}

double sweeperCost(const Sweeper *sweeper) {
    const RowSystem *system = &sweeper->linkage->system;
    return contactCost(sweeper->batches) + (double)sweeper->linkage->web.batches.count +
           (system->rows.count > 0 ? rowsSolveCost(system) : 0);
}

double sweeperSpent(const Sweeper *sweeper) {
    return (double)(sweeper->work + sweeper->linkage->system.work + sweeper->batches->measured);
}

typedef struct Momentum {
    float caution; // the c of k / (k + c)
    float run;     // sweeps since it was dropped
    float longest; // run that counts
    float calmest; // unrest in this run
} Momentum;

static float momentumShare(const Momentum *momentum) {
    return momentum->run / (momentum->run + momentum->caution);
}

// Some patterns of contacts swing up under full momentum without ever overshooting as a whole. It
// is then dropped too, and never again as full.
static void momentumFollow(Momentum *momentum, const ContactSweep *sweep) {
    bool swingsUp = !(sweep->unrest <= 4 * momentum->calmest);
    if (swingsUp && momentum->run > 0) momentum->longest = (float)greater(momentum->run / 2, 1);
    if (swingsUp || sweep->progress < 0) {
        momentum->run = 0;
        momentum->calmest = INFINITY;
        return;
    }
    momentum->run = (float)lesser(momentum->run + 1, momentum->longest);
    momentum->calmest = (float)lesser(momentum->calmest, sweep->unrest);
}

static bool wantsMore(SweepLimits effort, float residual, double done) {
    return (residual > effort.fine && done < effort.usual) ||
           (residual > effort.tolerable && done < effort.most);
}

// Most sweeps take only the batches that press. The first, the last and some between take all.
static void sweepUntilMet(Sweeper *sweeper, JointStep step, SweepLimits effort) {
    const Kernel *kernel = lanesKernel();
    const Batches *batches = sweeper->batches;
    const Slots *slots = batches->slots;
    RowSystem *system = &sweeper->linkage->system;
    Pass all = batchesPass(batches);
    Pass pressed = all;
    pressed.order = batches->chosen.items;
    ContactSweep sweep = {.kick = (float)step.kick,
                          .grip = step.goal == JOINTS_PROJECT ? 0.0F : 1.0F};
    const Web *web = &sweeper->linkage->web;
    int least = (system->direct || system->idle) && web->links.count == 0 ? 0 : RELAXED_SWEEPS;
    if (all.count == 0 && least == 0) return;
    double wholeCost = sweeperCost(sweeper);
    double perBatch = 1 + (double)batches->seconds.count / 2 / greater((double)all.count, 1);
    double done = 0; // in whole sweeps
    Momentum momentum = {effort.usual >= LONG_SOLVE ? BOLD : CAUTIOUS, 0, INFINITY, INFINITY};
    bool whole = true;
    for (int count = 1;; count++) {
        sweep.momentum = momentumShare(&momentum);
        sweep.pressed = whole ? batches->chosen.items : NULL;
        kernel->extrapolate(slots->velocities.items, slots->lastVelocities.items,
                            slots->velocities.count, sweep.momentum);
        rowsExtrapolate(system, sweep.momentum);
        kernel->sweepWeb(slots->velocities.items, web->batches.items, web->batches.count,
                         sweep.momentum);
        kernel->sweep(whole ? &all : &pressed, &sweep);
        rowsRespond(system);
        pressed.count = sweep.pressedCount;
        momentumFollow(&momentum, &sweep);
        double skipped = whole ? 0 : (double)(all.count - pressed.count) * perBatch;
        done += 1 - skipped / wholeCost;
        sweeper->work += (uint64_t)(contactCost(batches) - skipped) + web->batches.count;
        if (count >= least && skipped == 0 && !wantsMore(effort, sweep.residual, done)) break;
        whole = count % WHOLE_SWEEP_EVERY == 0 || !wantsMore(effort, sweep.residual, done + 1);
    }
}

static void bookCarried(Sweeper *sweeper, float kick) {
    const Batches *batches = sweeper->batches;
    for (size_t i = 0; i < batches->all.count * BATCH_POINTS; i++) {
        if (!batchesHavePoint(batches, i)) continue;
        LanePoint at = batchesPoint(batches, i);
        if (batches->heads.items[i / BATCH_POINTS].kind > BATCH_BOXES)
            sweeper->carried +=
                carriersWork(batches->slots, at.c, at.p, at.lane, batchesImpulse(batches, i, kick));
    }
}

static SweepLimits atMost(SweepLimits effort, double sweeps) {
    effort.usual = lesser(effort.usual, sweeps);
    effort.most = lesser(effort.most, sweeps);
    return effort;
}

// The most overloaded links go first, which may spare the others. Each round takes more at once.
static void breakLinks(Sweeper *sweeper, JointStep step, SweepLimits effort) {
    effort = atMost(effort, BREAKING_SWEEPS);
    double share = 0.95;
    for (int round = 0; round < BREAKING_ROUNDS && fatesBreak(sweeper->linkage, step, share);
         round++) {
        sweepUntilMet(sweeper, step, effort);
        jointsSettle(sweeper->linkage);
        share *= share;
    }
}

// An impact leaves each joint's rate as it is, and shifts leave its gap.
static void aimWeb(Sweeper *sweeper, JointStep step) {
    Web *web = &sweeper->linkage->web;
    if (web->links.count == 0) return;
    Pass pass = batchesPass(sweeper->batches);
    WebAim aim = {(float)step.kick,
                  step.kick > 0 ? (float)(WEB_MENDING / step.substep) : 0,
                  step.goal == JOINTS_IMPACT ? 1.0F : 0.0F,
                  step.goal == JOINTS_PROJECT ? 1.0F : (float)(1 / step.substep),
                  WEB_SOFTNESS,
                  web->widest};
    lanesKernel()->aimWeb(&pass, web->batches.items, web->batches.count, &aim);
    web->widest = aim.widest;
    sweeper->work += 4 * web->batches.count;
}

void sweeperSolve(Sweeper *sweeper, JointStep step, SweepLimits effort) {
    if (step.kick > 0) {
        Pass pass = batchesPass(sweeper->batches);
        lanesKernel()->warmStart(&pass, (float)step.kick);
    }
    sweeper->work += (uint64_t)(3 * contactCost(sweeper->batches));
    aimWeb(sweeper, step);
    sweeper->linkage->system.patience = effort.factorings;
    sweeper->linkage->system.easings = effort.easings;
    jointsSolve(sweeper->linkage, step);
    int rounds = sweeper->linkage->system.eased ? EASED_ROUNDS : BOUND_ROUNDS;
    SweepLimits later = sweeper->linkage->system.eased ? atMost(effort, EASED_SWEEPS) : effort;
    sweepUntilMet(sweeper, step, effort);
    while (jointsSettle(sweeper->linkage) && --rounds > 0)
        sweepUntilMet(sweeper, step, later);
    breakLinks(sweeper, step, effort);
    if (carriersExist(sweeper->batches->slots)) bookCarried(sweeper, (float)step.kick);
}

// A short kick says little about the lasting force, so its impulse counts as a whole substep's.
void sweeperCommit(Sweeper *sweeper, JointStep step) {
    Batches *batches = sweeper->batches;
    float gain = step.kick > 0 ? (float)(1 / greater(step.kick, step.substep)) : 0;
    Pass pass = batchesPass(batches);
    lanesKernel()->commit(&pass, (float)step.kick, gain);
    if (step.goal == JOINTS_PROJECT) return;
    jointsKeepForces(sweeper->linkage, step);
    webKeepForces(&sweeper->linkage->web, (float)step.kick);
}
