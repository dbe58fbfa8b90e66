// Long chains of hinges, welds and springs, which start level and hang by one end.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "core/accounts.h"
#include "core/solve/misfit.h"
#include "core/warnings.h"
#include "random_world.h"

// It is 20 m long. Each body has 1 kg, but for the last, which is the load.
typedef struct Line {
    const char *body, *link;
    int links;
    double load;
    int frames;
} Line;

static const char BALL[] = "ball b{i} radius=(step/4)";
static const char BOX[] = "box b{i} width=(step) height=(step/10)";
static const char HINGE[] = "hinge j{i} x=(30+i*step) y=50";
static const char MIDWAY_HINGE[] = "hinge j{i} x=(30+(i-0.5)*step) y=50";
static const char WELD[] = "weld j{i} x=(30+(i-0.5)*step) y=50";

// It may gain no more energy than would lift it by a centimetre.
static void swing(Line line) {
    Run run = {0};
    textPrintf(&run.source,
               "world units=m/s gravity=9.8 width=60 height=60 edges=open\n"
               "let step=(20/%d)\n"
               "for i=0..%d %s x=(30+i*step) y=50 fixed=(i=0) collide=no mass=(if(i=%d, %g, 1))\n"
               "for i=1..%d %s from=b{i-1} to=b{i}\n",
               line.links, line.links, line.body, line.links, line.load, line.links, line.link);
    runSource(&run);
    double energy = worldAccounts(run.world).energy;
    double weight = 9.8 * (line.links + line.load);
    for (int frame = 0; frame < line.frames; frame++) {
        runStep(&run);
        runRequire(&run, "the stretch", worldStretch(run.world).share, 0.01);
        runRequire(&run, "the height gained",
                   greater(worldAccounts(run.world).energy - energy, 0) / weight, 0.01);
    }
    assert_null(worldFirstWarning(run.world));
    runFree(&run);
}

static void hingesHoldWhileTheyWhip(void **state) {
    (void)state;
    swing((Line){BALL, HINGE, 2000, 10000, 35});
}

static void hingesMakeNoEnergyWhereTheyCrack(void **state) {
    (void)state;
    swing((Line){BALL, MIDWAY_HINGE, 2000, 1, 160});
}

static void weldsHoldAsABeam(void **state) {
    (void)state;
    swing((Line){BALL, WELD, 300, 1, 20});
    swing((Line){BOX, WELD, 300, 10000, 20});
    swing((Line){BALL, WELD, 2000, 10000, 20});
}

static void stiffSpringsMakeNoEnergy(void **state) {
    (void)state;
    swing((Line){BALL, "spring j{i} stiffness=1e9", 2000, 1, 50});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hingesHoldWhileTheyWhip),
        cmocka_unit_test(hingesMakeNoEnergyWhereTheyCrack),
        cmocka_unit_test(weldsHoldAsABeam),
        cmocka_unit_test(stiffSpringsMakeNoEnergy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
