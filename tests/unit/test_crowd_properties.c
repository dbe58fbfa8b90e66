// Seeded heaps and nets, from sizes that are exact to those that are crowds, and what any crowd
// owes.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core/accounts.h"
#include "random_world.h"
#include "rigidity.h"

// Nothing in these worlds makes energy, but to lift a heap out of its overlaps takes a little.
static void requireRigid(Run *run, int frames, void (*step)(Run *)) {
    double energy = worldAccounts(run->world).energy;
    for (int frame = 0; frame < frames; frame++) {
        step(run);
        runRequire(run, "the overlap", measuredOverlap(run->world), 0.1);
        runRequire(run, "the stretch", measuredStretch(run->world), 0.01);
        runRequire(run, "the energy gained",
                   greater(worldAccounts(run->world).energy / energy - 1, 0), 0.005);
    }
    runFree(run);
}

// From `least` to `most`, as likely to be under their geometric mean as over.
static double diceScale(Dice *dice, double least, double most) {
    return least * pow(most / least, diceBetween(dice, 0, 1));
}

static void addHeap(Run *run, Dice *dice, int count) {
    int columns = 2 + (int)sqrt(count / 2.0);
    double spread = diceChance(dice, 0.5) ? 1 : diceScale(dice, 1, 1000);
    double smallest = diceChance(dice, 0.5) ? 1 : diceBetween(dice, 0.2, 1);
    textPrintf(&run->source, "world units=m/s gravity=9.8 width=%g height=60 seed=%d\n",
               1.5 * columns + 0.2, (int)diceBetween(dice, 0, 1000));
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        if (diceChance(dice, 0.8))
            textPrintf(&run->source, "box b%d width=%g..1 height=%g..1 angle=0..90", i, smallest,
                       smallest);
        else
            textPrintf(&run->source, "ball b%d radius=%g..0.6", i, smallest / 2);
        textPrintf(&run->source, " x=%g y=%g mass=%.3g friction=0..0.8 bounce=0..0.5\n",
                   0.85 + 1.5 * (i % columns), 1 + 1.5 * row, diceScale(dice, 1, spread));
    }
}

static void heapsOfBoxesStayRigid(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seedCount(12); seed++) {
        Dice dice = {seed, 0};
        Run run = {0};
        addHeap(&run, &dice, (int)diceScale(&dice, 3, 200));
        if (diceChance(&dice, 0.5))
            textPrintf(&run.source, "ball shot x=1.5 y=55 vy=%.0f mass=%.0f bounce=0.2\n",
                       -diceBetween(&dice, 10, 80), diceScale(&dice, 1, 300));
        runSource(&run);
        requireRigid(&run, 70, seed % 4 == 3 ? stepInCrowd : runStep);
    }
}

// A chain, a cloth or a truss with rods to spare, pinned at one corner or two, with a load.
static void addNet(Run *run, Dice *dice, int count, const char *link) {
    int rows = diceChance(dice, 0.35) ? 1 : (int)diceBetween(dice, 2, sqrt(count) + 1);
    int columns = 1 + count / rows;
    double pitch = lesser(0.5, 12.0 / columns);
    double braced = diceChance(dice, 0.5) ? 0 : diceBetween(dice, 0, 1);
    bool twoPins = diceChance(dice, 0.3);
    textAdd(&run->source, "world units=m/s gravity=9.8\n");
    if (diceChance(dice, 0.5)) textAdd(&run->source, "ball peg x=15 y=5 radius=2 fixed=yes\n");
    for (int i = 0; i < rows * columns; i++) {
        int row = i / columns;
        int column = i % columns;
        bool pinned = i == 0 || (twoPins && i == columns - 1 && columns > 2);
        textPrintf(&run->source,
                   "ball p%d x=%.9g y=%.9g radius=%.3g mass=%.0f bounce=0.1 fixed=%s\n", i,
                   15 + pitch * column, 16 - pitch * row, 0.3 * pitch,
                   i == rows * columns - 1 - twoPins ? diceScale(dice, 1, 10000) : 1,
                   pinned ? "yes" : "no");
        const int ties[] = {column > 0 ? 1 : 0, row > 0 ? columns : 0,
                            row > 0 && column > 0 && diceChance(dice, braced) ? columns + 1 : 0};
        for (int k = 0; k < 3; k++)
            if (ties[k] > 0)
                textPrintf(&run->source, "%s r%d_%d from=p%d to=p%d\n", link, i, k, i - ties[k], i);
    }
}

static void netsOfRodsKeepTheirLengths(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seedCount(12); seed++) {
        Dice dice = {seed, 0};
        Run run = {0};
        addNet(&run, &dice, (int)diceScale(&dice, 4, 400), "rod");
        runSource(&run);
        requireRigid(&run, 50, seed % 4 == 3 ? stepInCrowd : runStep);
    }
}

// In these a load of thousands snaps its net tight, with knots wedged between the links.
static void netsThatSnapTightMakeNoEnergy(void **state) {
    (void)state;
    static const struct {
        uint64_t seed;
        const char *link;
        int frames;
    } NETS[] = {{13, "rod", 26}, {25, "rope", 20}, {67, "rope", 42}};
    for (size_t i = 0; i < COUNT_OF(NETS); i++) {
        Dice dice = {NETS[i].seed, 0};
        Run run = {0};
        addNet(&run, &dice, (int)diceScale(&dice, 4, 400), NETS[i].link);
        runSource(&run);
        requireRigid(&run, NETS[i].frames, runStep);
    }
}

static void addPyramid(Run *run, int rows, double bounce) {
    textAdd(&run->source, "world units=m/s gravity=9.8 width=40 height=40\n");
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < rows - row; i++)
            textPrintf(&run->source, "box p%d_%d x=%g y=%g friction=0.6 bounce=%g\n", row, i,
                       2 + i + row / 2.0, row + 0.5, bounce);
}

// From 3 m it rises to 3 e^2.
static void aLoadReboundsFromAHeapAsItsBounceSays(void **state) {
    (void)state;
    const struct {
        int rows;
        double mass, bounce;
    } drops[] = {{8, 100, 0.5}, {12, 1, 0.8}, {12, 10000, 0}, {30, 100, 0}, {30, 20, 0.5}};
    for (size_t i = 0; i < COUNT_OF(drops); i++) {
        Run run = {0};
        int rows = drops[i].rows;
        addPyramid(&run, rows, drops[i].bounce);
        textPrintf(&run.source, "box load x=%g y=%g mass=%g bounce=%g\n", 1.5 + rows / 2.0,
                   rows + 3.5, drops[i].mass, drops[i].bounce);
        runSource(&run);
        double highest = 0;
        for (int frame = 0; frame < 32; frame++) {
            stepInCrowd(&run);
            const Body *load = &run.world->bodies.items[run.world->bodies.count - 1];
            if (frame >= 16) highest = greater(highest, load->position.y - (rows + 0.5));
        }
        runRequire(&run, "the rebound's error", highest - 3 * drops[i].bounce * drops[i].bounce,
                   0.06);
        runFree(&run);
    }
}

static void ballsAndBoxesGlideOverSeams(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        Run run = {0};
        textAdd(&run.source, "world units=m/s gravity=9.8 width=40\n");
        for (int i = 0; i < 40; i++)
            textPrintf(&run.source,
                       kind % 2 ? "wall w%d x1=%d y1=2 x2=%d y2=2\n"
                                : "box t%d x=%d.5 y=1.5 fixed=yes # to %d\n",
                       i, i, i + 1);
        for (int i = 0; i < 18; i++)
            textPrintf(&run.source, "%s b%d x=%d.3 y=%d.5 vx=7\n",
                       kind / 2 && i < 6 ? "ball" : "box", i, 1 + i % 6, 2 + i / 6);
        runSource(&run);
        for (int frame = 0; frame < 60; frame++)
            stepInCrowd(&run);
        runRequire(&run, "the momentum lost", worldAccounts(run.world).momentum.x / (18 * 7) - 1,
                   1e-3);
        runFree(&run);
    }
}

// Undamped, a cloth of springs and a long pendulum neither die down nor swing up.
static void swingsKeepTheirEnergy(void **state) {
    (void)state;
    const char *const links[] = {"spring s%d_%d from=p%d to=p%d stiffness=2000\n",
                                 "rod s%d_%d from=p%d to=p%d\n"};
    for (size_t kind = 0; kind < COUNT_OF(links); kind++) {
        Run run = {0};
        textAdd(&run.source, "world units=m/s gravity=9.8\n");
        for (int i = 0; i < 64; i++) {
            int row = i / 8;
            textPrintf(&run.source, "ball p%d x=%d y=%d radius=0.1 collide=no %s\n", i, 10 + i % 8,
                       18 - row, row == 0 ? "fixed=yes" : "vx=2");
            if (row > 0 && i % 8 > 0) textPrintf(&run.source, links[kind], i, 0, i - 1, i);
            if (row > 0) textPrintf(&run.source, links[kind], i, 1, i - 8, i);
        }
        runSource(&run);
        Accounts start = worldAccounts(run.world);
        for (int frame = 0; frame < 200; frame++)
            stepInCrowd(&run);
        runRequire(&run, "the share of the swing lost",
                   (start.energy - worldAccounts(run.world).energy) / start.kinetic, 0.02);
        runFree(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heapsOfBoxesStayRigid),
        cmocka_unit_test(netsOfRodsKeepTheirLengths),
        cmocka_unit_test(netsThatSnapTightMakeNoEnergy),
        cmocka_unit_test(aLoadReboundsFromAHeapAsItsBounceSays),
        cmocka_unit_test(ballsAndBoxesGlideOverSeams),
        cmocka_unit_test(swingsKeepTheirEnergy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
