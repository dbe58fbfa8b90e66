// Many bodies at once: piles, gases, jams and heaps on one spot.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core/accounts.h"
#include "core/hands.h"
#include "random_world.h"

static void start(Run *run, const char *scene) {
    *run = (Run){0};
    textAdd(&run->source, scene);
    runSource(run);
}

static void runFor(Run *run, int frames) {
    for (int frame = 0; frame < frames; frame++)
        runStep(run);
}

// A thousand balls on a jittered grid of 0.6 m, in a box 12.5 m wide.
static void startPile(Run *run, double bounce) {
    *run = (Run){0};
    Dice dice = {7, 0};
    textAdd(&run->source, "world units=m/s width=12.5 height=60 gravity=9.8 sleep=no\n");
    for (int i = 0; i < 1000; i++) {
        int row = i / 20;
        double x = 0.5 + 0.6 * (i % 20) + diceBetween(&dice, -0.04, 0.04);
        double y = 0.5 + 0.6 * row + diceBetween(&dice, -0.04, 0.04);
        textPrintf(&run->source, "ball b%d x=%.4f y=%.4f radius=0.25 friction=0.3 bounce=%g\n", i,
                   x, y, bounce);
    }
    runSource(run);
}

// Among balls, and with the edges, as a share of the smaller radius.
static double worstOverlap(const World *world) {
    const Body *balls = world->bodies.items;
    double worst = 0;
    for (size_t i = 0; i < world->bodies.count; i++) {
        Vec at = balls[i].position;
        worst = greater(worst, 1 - lesser(lesser(at.x, world->settings.width - at.x), at.y) /
                                       balls[i].radius);
        for (size_t j = 0; j < i; j++) {
            double depth =
                balls[i].radius + balls[j].radius - vecLength(vecSub(at, balls[j].position));
            worst = greater(worst, depth / lesser(balls[i].radius, balls[j].radius));
        }
    }
    return worst;
}

static void settle(Run *run, int mostFrames) {
    runStep(run);
    for (int frame = 1; frame < mostFrames && !worldAtRest(run->world); frame++)
        runStep(run);
    assert_true(worldAtRest(run->world));
    assert_true(worldAccounts(run->world).kinetic == 0);
    assert_true(worstOverlap(run->world) < 0.1);
}

static void aPileSettlesAndAgainAfterAShot(void **state) {
    (void)state;
    Run run;
    startPile(&run, 0.1);
    double energy = worldAccounts(run.world).energy;
    settle(&run, 400);

    double begun = worldBeginEdit(run.world);
    Body shot = run.world->bodies.items[0];
    shot.position = (Vec){6, 40};
    shot.velocity = (Vec){0, -100};
    shot.crowded = false;
    const Body *added = worldAddBody(run.world, &shot, &(Error){0});
    worldEndEdit(run.world, begun);
    settle(&run, 400);
    assert_true(added->position.y > 10); // it did not pass through the heap

    Accounts end = worldAccounts(run.world);
    assert_true(fabs(end.energy + end.heat - end.work - energy) < 1e-9 * energy);
    runFree(&run);
}

static void aLivelyPileSettles(void **state) {
    (void)state;
    Run run;
    startPile(&run, 0.9);
    settle(&run, 600);
    runFree(&run);
}

static void aGasKeepsItsEnergy(void **state) {
    (void)state;
    Run run;
    start(&run,
          "world units=m/s width=31.3 height=31.3 sleep=no\n"
          "ball b count=1000 x=0.3..31 y=0.3..31 radius=0.25 bounce=1 speed=5 direction=0..360\n");
    runFor(&run, 200);
    assert_true(run.world->hits > 10000);
    assert_true(fabs(worldAccounts(run.world).kinetic / (1000 * 12.5) - 1) < 1e-9);
    assert_true(worstOverlap(run.world) < 1e-6);
    runFree(&run);
}

static void aHeapBearsAHundredTimesItsBallsMass(void **state) {
    (void)state;
    Run run;
    start(&run, "world units=m/s width=5 gravity=9.8\n"
                "ball b count=80 x=0..5 y=0..8 radius=0.3 bounce=0.2 friction=0.4\n"
                "ball lead count=6 x=0..5 y=10..14 radius=0.3 mass=100 bounce=0.2 friction=0.4\n");
    settle(&run, 1200);
    runFree(&run);
}

static void aSleepingHeapFallsWhenItsFloorGoes(void **state) {
    (void)state;
    Run run;
    start(&run, "world units=m/s width=4 gravity=9.8\n"
                "wall shelf x1=0 y1=10 x2=4 y2=10\n"
                "ball b count=60 x=0..4 y=11..19 radius=0.3 bounce=0.1 friction=0.4\n");
    settle(&run, 600);
    double begun = worldBeginEdit(run.world);
    worldRemove(run.world, worldFind(run.world, "shelf"));
    worldEndEdit(run.world, begun);
    settle(&run, 600);
    for (size_t i = 0; i < run.world->bodies.count; i++)
        assert_true(run.world->bodies.items[i].position.y < 8);
    runFree(&run);
}

static double fastestOf(const World *world) {
    double fastest = 0;
    for (size_t i = 0; i < world->bodies.count; i++)
        fastest = greater(fastest, vecLength(world->bodies.items[i].velocity));
    return fastest;
}

static void hundredsOnOneSpotPartCalmly(void **state) {
    (void)state;
    Run run;
    start(&run, "world units=m/s\nball b count=200 radius=0.3\n");
    for (int frame = 0; frame < 200; frame++) {
        runStep(&run);
        assert_true(fastestOf(run.world) < 2);
    }
    assert_true(worstOverlap(run.world) < 0.1);
    runFree(&run);
}

static void moreThanFitDoNotExplode(void **state) {
    (void)state;
    Run run;
    start(
        &run,
        "world units=m/s width=3 height=3 gravity=9.8\nball b count=70 x=0..3 y=0..3 radius=0.3\n");
    runFor(&run, 100);
    assert_true(fastestOf(run.world) < 3);
    runFree(&run);
}

// Too many to solve exactly, and so far apart for their size that a substep is many widths long.
static void aSwarmKeepsItsOrbits(void **state) {
    (void)state;
    Run run = {0};
    textAdd(
        &run.source,
        "world units=m/s edges=open attraction=1 rate=1\nball sun x=0 y=0 mass=1e6 fixed=yes\n");
    for (int i = 0; i < 700; i++)
        textPrintf(&run.source, "ball p%d x=%d y=0 vy=%.12f radius=0.001 mass=1e-9\n", i, 100 + i,
                   sqrt(1e6 / (100 + i)));
    runSource(&run);
    runFor(&run, 2);
    assert_true(run.world->substeps > 0);
    const Body *inner = &run.world->bodies.items[1];
    assert_true(vecLength(vecSub(inner->position, (Vec){100 * cos(2), 100 * sin(2)})) < 2);
    runFree(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aPileSettlesAndAgainAfterAShot),
        cmocka_unit_test(aLivelyPileSettles),
        cmocka_unit_test(aGasKeepsItsEnergy),
        cmocka_unit_test(aHeapBearsAHundredTimesItsBallsMass),
        cmocka_unit_test(aSleepingHeapFallsWhenItsFloorGoes),
        cmocka_unit_test(hundredsOnOneSpotPartCalmly),
        cmocka_unit_test(moreThanFitDoNotExplode),
        cmocka_unit_test(aSwarmKeepsItsOrbits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
