// A heap that was saved at rest.
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "random_world.h"
#include "scene/writer.h"

enum { FRAMES = 40 };

static bool heapSleeps(const World *world) {
    for (size_t i = 0; i < world->bodies.count; i++)
        if (!world->bodies.items[i].asleep && world->bodies.items[i].collide) return false;
    return true;
}

// `more` is added to the scene that makes it.
static Text savedHeap(uint64_t seed, const char *more) {
    Run run = {0};
    textPrintf(&run.source,
               "world units=m/s gravity=9.8 width=8 height=40 seed=%d\n"
               "ball b count=%d x=0..8 y=0..40 radius=0.25..0.4 friction=0.5 bounce=0.1\n%s"
               "box c count=%d x=0..8 y=0..40 angle=0..90 friction=0.5 bounce=0.1\n",
               (int)seed, seed % 3 == 1 ? 200 : 40, more, seed % 3 == 2 ? 30 : 1);
    runSource(&run);
    do
        runStep(&run);
    while (!heapSleeps(run.world) && run.world->clock.frame < 1000);
    assert_true(heapSleeps(run.world));
    Text saved = {0};
    assert_true(sceneWrite(&run.scene, &run.scene.stage, BEFORE_SCRIPT, &saved, &(Error){0}));
    runFree(&run);
    return saved;
}

typedef struct Moves {
    double mean, greatest;
} Moves;

// Of the heap's bodies, once the text is opened. It takes the text.
static Moves movesOf(Text text) {
    Run run = {.source = text};
    runSource(&run);
    World start = {0};
    assert_true(worldCopy(&start, run.world, &(Error){0}));
    for (int frame = 0; frame < FRAMES; frame++)
        runStep(&run);
    Moves moves = {0, 0};
    for (size_t i = 0; i < start.bodies.count; i++) {
        const Body *body = &run.world->bodies.items[i];
        double move = vecLength(vecSub(body->position, start.bodies.items[i].position));
        if (!body->collide) assert_true(move > 0);
        if (!body->collide) continue;
        moves.mean += move / (double)start.bodies.count;
        moves.greatest = greater(moves.greatest, move);
    }
    worldFree(&start);
    runFree(&run);
    return moves;
}

static void itStaysJustWhereItWas(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seedCount(6); seed++)
        assert_true(movesOf(savedHeap(seed, "")).greatest == 0);
}

static void itDoesSoBesideAPendulum(void **state) {
    (void)state;
    Text saved = savedHeap(0, "ball bob x=5 y=30 collide=no\nrod r to=bob x1=4 y1=30\n");
    assert_non_null(strstr(textString(&saved), " bodies=1..40 42..42\n"));
    assert_true(movesOf(saved).greatest == 0);
}

static void anyChangeWakesIt(void **state) {
    (void)state;
    static const char *const CHANGES[] = {"set world.gravity=-9.8\n", "set b1.y=30\n",
                                          "world edges=open\n"};
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        Text saved = savedHeap(0, "");
        textAdd(&saved, CHANGES[i]);
        assert_true(movesOf(saved).greatest > 10);
    }
}

// As release 1 saved one. A few bodies that friction had wedged may slip.
static void withoutItsLineItHardlyMoves(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 3; seed++) {
        Text saved = savedHeap(seed, "");
        textCut(&saved, (size_t)(strstr(textString(&saved), "settled ") - textString(&saved)));
        assert_true(movesOf(saved).mean < 0.005);
    }
}

static void aDamagedLineIsRefused(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"ball a\nsettled hash=12 bodies=1..1\n", "16 hexadecimal digits"},
        {"ball a\nsettled hash=0123456789abcdef bodies=a\n", "must be ranges"},
        {"ball a\nsettled hash=0123456789abcdef\n", "bodies= is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene scene;
        Error error;
        assert_false(sceneLoadText(&scene, "heap", CASES[i][0], &error));
        assert_non_null(strstr(error.message, CASES[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(itStaysJustWhereItWas), cmocka_unit_test(itDoesSoBesideAPendulum),
        cmocka_unit_test(anyChangeWakesIt),      cmocka_unit_test(withoutItsLineItHardlyMoves),
        cmocka_unit_test(aDamagedLineIsRefused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
