#include "core/solve/crowd/effort.h"

#include "core/model/warning.h"
#include "core/solve/crowd/gauges.h"
#include "core/solve/separate.h"

// In sweeps of one batch.
static const double COMFORT = 80000; // what a tick may spend on being better than it must
static const double URGENT = 200000; // and on staying rigid

// What the joints of a net may spend on a tick, and on easing its ropes in the substeps.
static const double NET = 800000;
static const double EASING = 500000;

// What a web may spend on one sweep in each of its substeps.
static const double WEB = 17000;

// A large crowd stays rigid whatever that costs, up to so many sweeps in a tick.
static const double URGENT_SWEEPS = 500;
static const double URGENT_RESPONSES = 150; // of its joints

// Times the square root of the number of bodies, which is about the depth of their heap.
static const double COLD_SWEEPS = 12;

// How far bodies may go in one substep, as shares of the smaller size.
static const double LONGEST_PASS = 0.5;    // past each other
static const double SHORT_PASS = 0.1;      // the same, where that is affordable
static const double DEEPEST_SINK = 0.004;  // under their own weight; twice that in a large crowd
static const double TOLERABLE_SLIP = 0.01; // from where a finished solve would put them

static const double QUICKEST_SWING = 1.35; // of a spring with no added mass, in radians a substep

static const double LONGEST_COURSE = 3; // in sizes, from one search to the next

// The share of a crowd's kinetic energy for which an impact is always solved in full.
static const double DOMINANT_IMPACT = 0.1;

enum {
    SMALL_CROWD = 128,
    LARGE_CROWD = 512,
    COMFORTABLE_BATCHES = 100,
    MANY_SPRINGS = 300,
    MOST_SURE_LINKS = 3000,
    LINKED_SUBSTEPS = 24,
    RELAXED_SUBSTEPS = 6,
    BRIEF_SWEEPS = 12,
    RESCUE_SWEEPS = 150,
    PRESSED_SWEEPS = 40,
    LEAST_SWEEPS = 3,
    LEAST_EASED_SWEEPS = 6,
    LEAST_FACTORINGS = 2,
    LEAST_EASINGS = 4,
    MOST_EASINGS = 12,
    LEAST_SWEEPS_PER_TICK = 10,
};

static bool isSpringNet(const Linkage *linkage) {
    return linkage->rigidRows == 0 && linkage->readings.count >= MANY_SPRINGS;
}

// Enough for a net of springs to need no more mass, where that is cheaper than to solve for it.
static double springSubsteps(const Sweeper *sweeper) {
    const Linkage *linkage = sweeper->linkage;
    if (!isSpringNet(linkage)) return 0;
    double count = ceil(linkage->pace / QUICKEST_SWING);
    double cost = linkageReadCost(linkage) + 6 * (double)sweeper->batches->all.count;
    return count * cost <= 2 * URGENT ? count : 0;
}

static double substepCost(const Sweeper *sweeper) {
    const Linkage *linkage = sweeper->linkage;
    double cost = 6 * sweeperCost(sweeper);
    if (linkage->readings.count == 0) return cost;
    // A tick starts idle. A first substep that was short for that would pump stiff springs.
    bool stiff = isSpringNet(linkage) && springSubsteps(sweeper) == 0;
    return cost + linkageReadCost(linkage) +
           (linkage->system.idle && !stiff ? 0 : rowsFactorCost(&linkage->system));
}

static double urgentLimit(const Sweeper *sweeper) {
    const Batches *batches = sweeper->batches;
    const RowSystem *system = &sweeper->linkage->system;
    double forContacts = URGENT_SWEEPS * lesser((double)batches->all.count, batches->slots->count);
    if (system->rows.count == 0 || batches->all.count == 0) return greater(URGENT, forContacts);
    double responses = URGENT_RESPONSES * rowsSolveCost(system);
    double factorings = 4 * rowsFactorCost(system);
    if (responses + factorings > NET) return forContacts + NET;
    return greater(URGENT, forContacts + responses + factorings);
}

bool effortIsSpent(const Linkage *linkage) {
    return (double)linkage->system.work > NET;
}

bool effortIsExhausted(const Linkage *linkage) {
    return linkage->links.count > MOST_SURE_LINKS && rowsHaveLoops(&linkage->system) &&
           (double)linkage->system.work > 2 * NET;
}

// All the tries at a tick must fit in its frame.
static double leisure(const Sweeper *sweeper) {
    return COMFORT / (1 + sweeper->wasted / COMFORT);
}

// Falls as the crowd grows, so that a large one is also quick.
static double comfort(const Sweeper *sweeper) {
    double batches = (double)sweeper->batches->all.count / COMFORTABLE_BATCHES;
    return leisure(sweeper) / (1 + batches * batches);
}

double effortMostSubsteps(const Sweeper *sweeper) {
    double least = linkageIsRelaxed(sweeper->linkage) ? RELAXED_SUBSTEPS : 4;
    // A net whose factorings alone would fill the frame leaves more to the projection.
    const RowSystem *system = &sweeper->linkage->system;
    if (system->rows.count > 0 && 8 * rowsFactorCost(system) > NET) least = 2;
    return clamped(urgentLimit(sweeper) / substepCost(sweeper),
                   greater(least, springSubsteps(sweeper)), 1000);
}

double effortSubsteps(const Sweeper *sweeper, float haste, double wanted) {
    const Linkage *linkage = sweeper->linkage;
    double sinking = sweeper->batches->all.count > 0 ? sweeper->batches->slots->sinking : 0;
    double sink = sweeper->batches->slots->count > LARGE_CROWD ? 2 * DEEPEST_SINK : DEEPEST_SINK;
    double needed =
        greater(greater(haste / LONGEST_PASS, sqrt(sinking / sink)), linkage->whirl / 0.25);
    double better = haste / SHORT_PASS;
    if (linkage->readings.count > 0)
        wanted = greater(greater(wanted, LINKED_SUBSTEPS),
                         greater(linkage->pace / 0.5, linkage->whirl / 0.05));
    double cost = substepCost(sweeper);
    better = greater(lesser(better, comfort(sweeper) / 2 / cost),
                     lesser(wanted, 1.25 * leisure(sweeper) / cost));
    // Ropes and limits that come and go make a substep cost many times more.
    if (sweeper->substeps >= 2 && linkage->system.work > 0)
        better =
            lesser(better, 2 * leisure(sweeper) * sweeper->substeps / (double)linkage->system.work);
    if (linkageIsRelaxed(linkage)) needed = greater(needed, RELAXED_SUBSTEPS);
    // A web's stiffness goes as the square of its substeps.
    if (linkage->web.links.count > 0)
        needed = greater(needed, lesser(WEB / sweeperCost(sweeper), LINKED_SUBSTEPS));
    needed = greater(needed, springSubsteps(sweeper));
    // Springs that are too stiff for the substep lose the less energy, the shorter it is.
    if (isSpringNet(linkage) && springSubsteps(sweeper) == 0)
        needed = greater(needed, lesser(URGENT / cost, LINKED_SUBSTEPS));
    return clamped(greater(needed, better), 2, effortMostSubsteps(sweeper));
}

// The longer the courses, the more of them cross.
double effortSpan(const Slots *slots) {
    double searches = clamped(COMFORT / 40 / slots->count, 8, 50);
    return 1 / clamped(slotsMeanPace(slots) / LONGEST_COURSE, 1, searches);
}

float effortOverlap(const Slots *slots) {
    return slots->count <= SMALL_CROWD ? 0.03F : 0.055F;
}

double effortStretch(const Linkage *linkage, bool cold) {
    if (linkageIsRelaxed(linkage)) return INFINITY;
    // Each round of shifts takes eased ropes several factorings.
    if (linkage->system.eased && !cold) return 4e-3;
    return cold ? 2e-5 : 1e-3;
}

// Sweeps that are left of an allowance which comes in over the tick, with a share of it at the
// start.
static double sweepsLeft(const Sweeper *sweeper, double allowance, double time, double advance) {
    return (allowance * (advance + (1 - advance) * time) - sweeperSpent(sweeper)) /
           sweeperCost(sweeper);
}

static double factorings(const Sweeper *sweeper, double sweeps) {
    const RowSystem *system = &sweeper->linkage->system;
    if (system->rows.count == 0 || !system->direct) return 0;
    return greater(sweeps * sweeperCost(sweeper) / rowsFactorCost(system) / 2, LEAST_FACTORINGS);
}

// For a solve that may have this share of what is left of the allowance.
static double easings(const Sweeper *sweeper, double allowance, double share) {
    const RowSystem *system = &sweeper->linkage->system;
    double round = rowsFactorCost(system) + rowsSolveCost(system) + (double)system->rows.count + 1;
    return clamped((allowance - sweeperSpent(sweeper)) * share / round, LEAST_EASINGS,
                   MOST_EASINGS);
}

SweepLimits effortForStep(const Sweeper *sweeper, const ContactSurvey *survey, float time,
                          bool cold) {
    double moving = survey->goal == SURVEY_STEP ? survey->substep : 0;
    double least = greater(LEAST_SWEEPS, LEAST_SWEEPS_PER_TICK * moving);
    if (sweeper->linkage->system.eased) least = greater(least, LEAST_EASED_SWEEPS);
    double urgent = greater(sweepsLeft(sweeper, urgentLimit(sweeper), time, 0.5), least);
    // Joints that are pressed into each other are far harder to part than to keep apart.
    if (survey->overlap > 0.7 * MOST_OVERLAP && survey->overlap < CROWD_OVERLAP &&
        !sweeper->linkage->system.idle)
        urgent = greater(urgent, PRESSED_SWEEPS);
    if (cold) urgent = greater(urgent, COLD_SWEEPS * sqrt((double)sweeper->batches->slots->count));
    double usual = greater(sweepsLeft(sweeper, comfort(sweeper), time, 0.3), least);
    double coarseness = COMFORT / comfort(sweeper);
    return (SweepLimits){cold ? urgent : usual,
                         urgent,
                         (float)(lesser(1e-7 * coarseness, 1e-5) + 1e-4 * survey->haste),
                         (float)(TOLERABLE_SLIP / survey->substep),
                         factorings(sweeper, urgent),
                         easings(sweeper, EASING, survey->substep / (1 - time + survey->substep))};
}

SweepLimits effortForImpact(const Sweeper *sweeper, float time, double share) {
    double sweeps = sweepsLeft(sweeper, comfort(sweeper), time, 0.5);
    if (share > DOMINANT_IMPACT) sweeps = sweepsLeft(sweeper, urgentLimit(sweeper), time, 0.8);
    if (sweeps < 30) sweeps = 0;
    float tolerance = (float)lesser(1e-4 * COMFORT / comfort(sweeper), 3e-3);
    return (SweepLimits){sweeps,       sweeps, tolerance, tolerance, factorings(sweeper, sweeps),
                         LEAST_EASINGS};
}

SweepLimits effortForProjection(const Sweeper *sweeper, float overlap, bool brief) {
    double least = overlap > 0.85 * MOST_OVERLAP ? RESCUE_SWEEPS : 2 * BRIEF_SWEEPS;
    double sweeps = brief
                        ? BRIEF_SWEEPS
                        : greater(sweepsLeft(sweeper, 1.3 * urgentLimit(sweeper), 1, 1) / 2, least);
    float tolerance = effortOverlap(sweeper->batches->slots) / 10;
    return (SweepLimits){sweeps,
                         sweeps,
                         tolerance,
                         tolerance,
                         factorings(sweeper, sweeps),
                         easings(sweeper, NET, 0.5)};
}
