// Square nets of each kind of link, at the sizes where the crowd changes its method.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "core/accounts.h"
#include "core/warnings.h"
#include "random_world.h"

// Knots of 1 kg, half a metre apart. The middle one of the lowest row is the load.
typedef struct Net {
    const char *link, *keys;
    const char *pins; // which knots of the top row are fixed
    double load;
    int side;
    bool collides;
} Net;

static void hang(Run *run, Net net) {
    int last = net.side - 1;
    textPrintf(&run->source,
               "world units=m/s gravity=9.8 width=100 height=100 edges=open\n"
               "let last=%d\n"
               "for i=0..%d j=0..%d ball k{i}_{j} x=(30+i/2) y=(90-j/2) radius=0.1 collide=%s "
               "mass=(if(i=%d and j=last, %g, 1)) fixed=(j=0 and (%s))\n"
               "for i=1..%d j=0..%d %s a{i}_{j} from=k{i-1}_{j} to=k{i}_{j} %s\n"
               "for i=0..%d j=1..%d %s d{i}_{j} from=k{i}_{j-1} to=k{i}_{j} %s\n",
               last, last, last, net.collides ? "yes" : "no", net.side / 2, greater(net.load, 1),
               net.pins, last, last, net.link, net.keys, last, last, net.link, net.keys);
}

// Unlike measuredStretch, it is of any link, and lets one be short.
static double worstStretch(const World *world) {
    double worst = 0;
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        Vec apart =
            vecSub(worldBody(world, link->to)->position, worldBody(world, link->from)->position);
        worst = greater(worst, vecLength(apart) / link->length - 1);
    }
    return worst;
}

// Returns the worst stretch. The net may gain no more energy than would lift it by a centimetre.
static double fall(Run *run, int frames) {
    double energy = worldAccounts(run->world).energy;
    double weight = 0;
    for (size_t i = 0; i < run->world->bodies.count; i++)
        weight += 9.8 * run->world->bodies.items[i].mass;
    double worst = 0;
    for (int frame = 0; frame < frames; frame++) {
        runStep(run);
        worst = greater(worst, worstStretch(run->world));
        runRequire(run, "the height gained",
                   greater(worldAccounts(run->world).energy - energy, 0) / weight, 0.01);
    }
    return worst;
}

static void ropeNetsHoldTheirLengthsAndMakeNoEnergy(void **state) {
    (void)state;
    static const Net NETS[] = {
        {"rope", "", "i=0 or i=last", 10000, 22, false},
        {"rope", "length=0.6", "i=0 or i=last", 10000, 22, false},
        {"rope", "length=0.6", "i=0", 1, 16, true},
        {"rope", "length=(random(0.5, 0.65))", "i=0 or i=last", 10000, 32, false},
    };
    for (size_t i = 0; i < COUNT_OF(NETS); i++) {
        Run run = {0};
        hang(&run, NETS[i]);
        runSource(&run);
        runRequire(&run, "the stretch", fall(&run, 40), 0.01);
        assert_null(worldFirstWarning(run.world));
        runFree(&run);
    }
}

static void aTautRopeNetDoesNotCreep(void **state) {
    (void)state;
    Run run = {0};
    hang(&run, (Net){"rope", "", "i=0 or i=last", 1, 22, false});
    runSource(&run);
    fall(&run, 20);
    const Body *lowest = &run.world->bodies.items[11 * 22 + 21];
    double height = lowest->position.y;
    runRequire(&run, "the stretch", fall(&run, 40), 0.002);
    runRequire(&run, "the creep", lowest->position.y - height, 0.02);
    runFree(&run);
}

static void aRopeNetCatchesABall(void **state) {
    (void)state;
    Run run = {0};
    hang(&run, (Net){"rope", "length=0.55", "i=0 or i=last", 1, 16, true});
    textAdd(&run.source, "ball caught x=33.75 y=93 radius=1.5 mass=100 vy=-5\n");
    runSource(&run);
    runRequire(&run, "the stretch", fall(&run, 40), 0.01);
    assert_true(run.world->bodies.items[run.world->bodies.count - 1].position.y > 85);
    runFree(&run);
}

// Each column falls until its ropes are taut. Those across stay slack, and would part it as rods.
static void ropesTooManyToFactorOnlyPull(void **state) {
    (void)state;
    Run run = {0};
    hang(&run, (Net){"rope", "length=0.52", "i>=0", 1, 44, false});
    runSource(&run);
    runRequire(&run, "the stretch", fall(&run, 20), 0.01);
    const Body *corner = &run.world->bodies.items[43];
    runRequire(&run, "the corner's drift", corner->position.x - 30, 1e-3);
    runRequire(&run, "the corner's height", corner->position.y - (90 - 43 * 0.52), 0.05);
    assert_null(worldFirstWarning(run.world));
    runFree(&run);
}

static void aNetThatGivesWarns(void **state) {
    (void)state;
    static const struct {
        Net net;
        bool rigid;
    } NETS[] = {{{"rod", "", "i=0 or i=last", 10000, 50, false}, true},
                {{"rod", "", "i=0 or i=last", 10000, 60, false}, false},
                {{"rope", "", "i=0 or i=last", 10000, 44, false}, false}};
    for (size_t i = 0; i < COUNT_OF(NETS); i++) {
        Run run = {0};
        hang(&run, NETS[i].net);
        runSource(&run);
        assert_int_equal(fall(&run, 8) < 0.01, NETS[i].rigid);
        assert_int_equal(worldFirstWarning(run.world) == NULL, NETS[i].rigid);
        runFree(&run);
    }
}

static void netsOfStiffSpringsMakeNoEnergy(void **state) {
    (void)state;
    static const Net NETS[] = {{"spring", "stiffness=5000", "i=0 or i=last", 1, 32, false},
                               {"spring", "stiffness=1e6", "i=0 or i=last", 1, 32, false},
                               {"spring", "stiffness=1e6", "i=0", 1000, 32, false},
                               {"spring", "stiffness=1e8 linear-drag=30", "i=0", 1, 32, false}};
    for (size_t i = 0; i < COUNT_OF(NETS); i++) {
        Run run = {0};
        hang(&run, NETS[i]);
        runSource(&run);
        fall(&run, 40);
        assert_null(worldFirstWarning(run.world));
        runFree(&run);
    }
}

static void stiffSpringsBesideARodMakeNoEnergy(void **state) {
    (void)state;
    Run run = {0};
    hang(&run, (Net){"spring", "stiffness=1e6", "i=0", 1, 12, false});
    textAdd(&run.source, "ball bob x=35.5 y=84 radius=0.1\nrod tie from=k11_11 to=bob\n");
    runSource(&run);
    fall(&run, 60);
    assert_null(worldFirstWarning(run.world));
    runFree(&run);
}

static void springsThatMakeEnergyWarn(void **state) {
    (void)state;
    Run run = {0};
    hang(&run, (Net){"spring", "stiffness=1e8", "i=0", 1000, 32, false});
    textAdd(&run.source, "world rate=5\n");
    runSource(&run);
    for (int frame = 0; frame < 60 && !worldFirstWarning(run.world); frame++)
        runStep(&run);
    assert_non_null(worldFirstWarning(run.world));
    assert_non_null(strstr(worldFirstWarning(run.world), "makes energy"));
    runFree(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ropeNetsHoldTheirLengthsAndMakeNoEnergy),
        cmocka_unit_test(aTautRopeNetDoesNotCreep),
        cmocka_unit_test(aRopeNetCatchesABall),
        cmocka_unit_test(ropesTooManyToFactorOnlyPull),
        cmocka_unit_test(aNetThatGivesWarns),
        cmocka_unit_test(netsOfStiffSpringsMakeNoEnergy),
        cmocka_unit_test(stiffSpringsBesideARodMakeNoEnergy),
        cmocka_unit_test(springsThatMakeEnergyWarn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
