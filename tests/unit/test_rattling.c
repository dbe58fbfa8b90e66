// Islands that take much of a tick's budget stay exact.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/accounts.h"
#include "random_world.h"
#include "rigidity.h"

// Returns whether it was exact throughout. Nothing in these worlds puts energy in or loses it.
static bool staysExact(Run *run, int frames) {
    Accounts start = worldAccounts(run->world);
    for (int frame = 0; frame < frames; frame++) {
        runStep(run);
        for (size_t i = 0; i < run->world->bodies.count; i++)
            if (!bodyIsExact(&run->world->bodies.items[i])) return false;
        runRequire(run, "the overlap", measuredOverlap(run->world), 1e-7);
        runRequire(run, "the energy that is not accounted for",
                   (worldAccounts(run->world).energy + run->world->ledger.heat) / start.energy - 1,
                   1e-7);
    }
    return true;
}

static void chainsThatWhipDo(void **state) {
    (void)state;
    for (int links = 20; links <= 50; links += 15) {
        Run run = {0};
        textPrintf(&run.source,
                   "world units=m/s gravity=9.8 width=40 height=26\n"
                   "ball c0 x=20 y=24 radius=0.045 fixed=yes\n"
                   "for i=1..%d ball c{i} x=(20+0.1*i) y=24 radius=0.045 collide=no\n"
                   "for i=1..%d rod r{i} from=c{i-1} to=c{i}\n",
                   links, links);
        runSource(&run);
        assert_true(staysExact(&run, 70));
        runFree(&run);
    }
}

// Which of them jam is a matter of chance.
static void nearlyAllSmallHeapsDo(void **state) {
    (void)state;
    uint64_t count = seedCount(12), exact = 0;
    for (uint64_t seed = 0; seed < count; seed++) {
        Run run = {0};
        textPrintf(
            &run.source,
            "world units=m/s gravity=9.8 width=3 height=12 seed=%d\n"
            "for i=1..4 ball b{i} x=0.6..2.4 y=(3*i-2) radius=0.3..0.5 friction=0.5 bounce=0.3\n"
            "for i=1..3 box c{i} x=0.8..2.2 y=(3*i-0.5) angle=0..90 friction=0.5 bounce=0.3\n",
            (int)seed);
        runSource(&run);
        exact += staysExact(&run, 70);
        runFree(&run);
    }
    assert_true(4 * exact >= 3 * count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chainsThatWhipDo),
        cmocka_unit_test(nearlyAllSmallHeapsDo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
