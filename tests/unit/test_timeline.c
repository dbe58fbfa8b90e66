#include <string.h>

#include "language.h"

// y after n ticks is n (n + 1) / 2; it lands in tick 20.
#define FALL                                                                                       \
    "world units=px/tick integrator=semi-implicit bottom=clamp top=open click=lift\n"              \
    "box a x=50 y=0 width=10 height=10 gravity=1\n"
// It tops out at 1.01 s.
#define THROW "world units=m/s gravity=10 edges=open\nball a x=0 y=0 vx=1 vy=10.1\n"

static void undo(Timeline *run) {
    Error error;
    assert_true(timelineUndo(run, &error));
}

static Check checkOf(const Timeline *run, size_t index) {
    Check check;
    timelineCheck(run, index, &check);
    return check;
}

static void actingInThePastStartsAFutureThatUndoTakesBack(void **state) {
    (void)state;
    Timeline *run = runOf(FALL "at 12 set a.x=70");
    runTo(run, 10);
    runAct(run, "set a.vx=1");
    runTo(run, 200);
    uint64_t old = runHash(run);
    runTo(run, 5);
    runAct(run, "view trails=yes");
    assert_int_equal(timelineFurthest(run), 200);
    runAct(run, "click x=0 y=100");
    assert_int_equal(timelineFurthest(run), 5);
    assertValue(run, "a.y", 100);
    runTo(run, 15);
    assertValue(run, "a.x", 70); // the scene's line stays, the act at 10 is gone
    undo(run);
    assert_int_equal(timelineFrame(run), 5);
    assert_int_equal(timelineFurthest(run), 200);
    runTo(run, 200);
    assert_true(runHash(run) == old);

    Error error;
    assert_true(timelineRestart(run, &error));
    assert_true(timelineFrame(run) == 0 && timelineLastCue(run) == 12 && !timelineBuilding(run));
    undo(run);
    runTo(run, 200);
    assert_true(runHash(run) == old);
    timelineFree(run);
}

static void aDragIsOneUndo(void **state) {
    (void)state;
    Timeline *run = runOf("ball a x=10 y=10");
    Error error;
    assert_true(timelineClick(run, (Vec){10, 10}, ID_FIRST_THING, &error));
    for (int frame = 1; frame < 5; frame++) {
        runTo(run, frame);
        assert_true(timelineMove(run, (Vec){10 + frame, 10}, &error));
    }
    runAct(run, "let-go");
    assert_true(timelineBuilding(run) == 0);
    undo(run);
    assert_false(timelineCanUndo(run));
    runAct(run, "ball b");
    assert_true(timelineBuilding(run) != 0);
    timelineFree(run);
}

static void aMistakeChangesNothing(void **state) {
    (void)state;
    static const char *const LINES[][2] = {
        {"set a.x=1 a.mass=0", "greater than 0"},
        {"set a.x=1 b.x=1", "\"b\""},
        {"ball a", "already"},
        {"clik x=1 y=1", "did you mean click?"},
        {"at 2 remove b", "\"b\""},
        {"at 90 set b.x=1", "\"b\""},
        {"fork a.mas=1", "did you mean mass?"},
        {"fork world.rate=1e9", "at most"},
        {"expect a.z=1", "no key"},
        {"truth b.x=1", "\"b\""},
        {"set a.x=1\nremove a", "one line"},
        {"world units=m/s", "cannot change"},
    };
    Timeline *run = runOf(FALL);
    runTo(run, 9);
    runAct(run, "set a.x=60");
    runTo(run, 5);
    uint64_t before = runHash(run);
    uint64_t built = timelineBuilding(run);
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Error error;
        assert_false(timelineAct(run, LINES[i][0], &error));
        assertHolds(error.message, LINES[i][1]);
        assert_true(runHash(run) == before && timelineBuilding(run) == built);
        assert_int_equal(timelineFurthest(run), 9);
    }
    runTo(run, 9);
    assertValue(run, "a.x", 60);
    timelineFree(run);
}

static void aBlowUpStopsAtTheLastGoodFrame(void **state) {
    (void)state;
    Timeline *run =
        runOf("world units=m/s integrator=euler edges=open\n"
              "ball post x=0 fixed=yes collide=no\nball bob x=2\n"
              "spring s from=post to=bob stiffness=1 length=1\nat 70 set s.stiffness=1e6");
    Error error;
    assert_false(timelineSeek(run, 5000, &error));
    assert_int_equal(error.kind, ERROR_BLOW_UP);
    int64_t last = timelineFrame(run);
    assert_true(last >= 70 && isfinite(runValue(run, "bob.x")));
    assert_false(timelineStep(run, &error));
    assertHolds(error.message, "bob");
    assert_int_equal(timelineFrame(run), last);
    runTo(run, 0);
    runAct(run, "remove s");
    runTo(run, 5000);
    timelineFree(run);
}

static double valueIn(Timeline *run, RunKind kind, const char *name) {
    Quantity quantity;
    const Stage *stage = timelineRun(run, kind, NULL);
    assert_non_null(stage);
    assert_true(quantityFind(stage, name, &quantity, NULL));
    return quantityValue(stage, quantity);
}

static void aForkSharesThePastAndLaterActs(void **state) {
    (void)state;
    Timeline *run = runOf(FALL);
    runTo(run, 2);
    assert_null(timelineRun(run, RUN_FORK, NULL));
    runAct(run, "fork a.gravity=2");
    runTo(run, 4);
    runAct(run, "set a.x=99");
    assertValue(run, "a.y", 10);
    assert_true(valueIn(run, RUN_FORK, "a.y") == 3 + 4 + 6 && valueIn(run, RUN_FORK, "a.x") == 99);
    assert_string_equal(timelineForkText(run, NULL), "a.gravity=2");
    Sample samples[4];
    Error error;
    assert_true(timelineSeries(run, RUN_FORK, "a.y", 4, samples, &error));
    assert_true(samples[0].value == 1 && samples[2].value == 7 && samples[3].seconds == 0.2);
    runAct(run, "fork none");
    assert_null(timelineRun(run, RUN_FORK, NULL));
    timelineFree(run);
}

static void aForkWithAnotherRateKeepsTime(void **state) {
    (void)state;
    const char *scene =
        "world units=px/tick integrator=semi-implicit gravity=1px/tick/s edges=open\nball a";
    Timeline *run = runOf(scene);
    Timeline *fast = runWithSetting(scene, "world.rate=50");
    runAct(run, "fork world.rate=50");
    runTo(run, 200);
    runTo(fast, 500);
    assert_true(valueIn(run, RUN_FORK, "time") == 10);
    assertValue(fast, "a.y", valueIn(run, RUN_FORK, "a.y"));
    timelineFree(run);
    timelineFree(fast);
}

static void theGhostIsAccurateAndUsesTheTruth(void **state) {
    (void)state;
    Timeline *run = runOf(FALL "truth a.gravity=9.8m/s2\nat 3 set a.integrator=euler");
    runTo(run, 20);
    assert_true(fabs(valueIn(run, RUN_GHOST, "a.y") - 49) < 1e-9); // g t^2 / 2, in pixels
    runAct(run, "truth a.gravity=1.6m/s2");
    assert_true(fabs(valueIn(run, RUN_GHOST, "a.y") - 8) < 1e-9);
    timelineFree(run);
}

static void verdictsFollowThePresent(void **state) {
    (void)state;
    Timeline *run = runOf(FALL "at 3 expect a.y=6 a.vy>2 a.fixed=no time=150ms a.direction=270\n"
                               "at 4 expect a.x=50 a.y=11 within=5%\n"
                               "at 4 set a.y=11\nat 4 expect a.y=1.1m");
    assert_int_equal(checkOf(run, 0).verdict, VERDICT_PENDING);
    Error error;
    assert_true(timelineFinish(run, &error));
    assert_int_equal(checkOf(run, 0).verdict, VERDICT_MET);
    assert_int_equal(checkOf(run, 1).verdict, VERDICT_MISSED);
    assert_string_equal(checkOf(run, 1).detail, "a.y = 10, expected 11 within 0.55");
    assert_int_equal(checkOf(run, 1).line, 4);
    assert_int_equal(checkOf(run, 2).verdict, VERDICT_MET);
    runTo(run, 3);
    assert_int_equal(checkOf(run, 1).verdict, VERDICT_PENDING);
    runAct(run, "set a.vy=4");
    runTo(run, 4);
    assert_int_equal(checkOf(run, 1).verdict, VERDICT_MET);
    runTo(run, 1);
    runAct(run, "remove a");
    runTo(run, 4);
    assertHolds(checkOf(run, 2).detail, "nothing is named");
    timelineFree(run);
}

static void eventsAreJudgedAtTheirTrueTime(void **state) {
    (void)state;
    Timeline *run = runOf(THROW "ball b x=5 y=0 vy=10.2\nworld duration=2s\n"
                                "at a.apex expect time=1.01 a.y=5.1005 b.vy=0.1\n"
                                "at B.Apex[1] expect time=1.02\nat a.apex[2] expect time>0\n"
                                "at a.apex note The top\nat a.apex pause");
    Error error;
    assert_true(timelineFinish(run, &error));
    assert_int_equal(timelineFrame(run), 40);
    assert_int_equal(checkOf(run, 0).verdict, VERDICT_MET);
    assert_int_equal(checkOf(run, 1).verdict, VERDICT_MET);
    assertHolds(checkOf(run, 2).detail, "did not come");
    assert_true(timelineSeekWhen(run, "a.apex", &error));
    assert_true(timelineFrame(run) == 21 && timelinePauseDue(run));
    assert_string_equal(timelineNote(run, NULL), "The top");
    assert_true(fabs(timelineMoment(run, "b.apex", &error)->world.clock.seconds - 1.02) < 1e-9);
    assert_null(timelineMoment(run, "b.hit", &error));
    assert_int_equal(error.kind, ERROR_NONE);
    runTo(run, 20);
    assert_null(timelineNote(run, NULL));
    timelineFree(run);
}

static void eventsAreFoundBothWays(void **state) {
    (void)state;
    Timeline *run = runOf(FALL "at 100 click x=0 y=0\nat 120 remove a");
    Error error;
    EventSearch search = {.kinds = 1 << EVENT_HIT, .from = 21, .to = 1000};
    assert_true(timelineFindEvent(run, &search, &error));
    assert_int_equal(search.frame, 120);
    search = (EventSearch){.kinds = 1 << EVENT_HIT, .from = 119, .to = 0};
    assert_true(timelineFindEvent(run, &search, &error));
    assert_int_equal(search.frame, 20);
    assert_int_equal(timelineFrame(run), 0);
    runTo(run, 120);
    assert_string_equal(timelineEventName(run, timelineEvents(run, &error)->items[0].body), "a");
    runTo(run, 3);
    const StepRecord *record = timelineRecord(run, ID_FIRST_THING, &error);
    assert_true(record->before.position.y == 3 && record->after.position.y == 6);
    assert_null(timelineRecord(run, 99, &error));
    timelineFree(run);
}

static void aSnapshotSeesOnlyTheLinesBeforeIt(void **state) {
    (void)state;
    Timeline *run = runOf(FALL "at 2 snapshot\nat 2 set view.zoom=2\nat 2 snapshot screen");
    Error error;
    assert_true(timelineSeekCheck(run, 1, &error));
    assert_true(timelineLook(run)->zoom == 2 && checkOf(run, 1).screen);
    assert_true(timelineSeekCheck(run, 0, &error));
    assert_true(timelineLook(run)->zoom == 1 && timelineFrame(run) == 2);
    timelineFree(run);
}

static void historyStaysWithinItsLimit(void **state) {
    (void)state;
    enum { LIMIT = 1 << 20 };
    Timeline *run = runOf("world integrator=euler edges=wrap\nball b count=100 vx=1..9 collide=no");
    timelineLimitHistory(run, LIMIT);
    runTo(run, 777);
    uint64_t early = runHash(run);
    for (int64_t frame = 1000; frame <= 5000; frame += 100) {
        runTo(run, frame);
        assert_true(timelineHistoryBytes(run) <= LIMIT);
    }
    assert_true(timelineHistoryBytes(run) > LIMIT / 2);
    runTo(run, 777);
    assert_true(runHash(run) == early);
    timelineFree(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(actingInThePastStartsAFutureThatUndoTakesBack),
        cmocka_unit_test(aDragIsOneUndo),
        cmocka_unit_test(aMistakeChangesNothing),
        cmocka_unit_test(aBlowUpStopsAtTheLastGoodFrame),
        cmocka_unit_test(aForkSharesThePastAndLaterActs),
        cmocka_unit_test(aForkWithAnotherRateKeepsTime),
        cmocka_unit_test(theGhostIsAccurateAndUsesTheTruth),
        cmocka_unit_test(verdictsFollowThePresent),
        cmocka_unit_test(eventsAreJudgedAtTheirTrueTime),
        cmocka_unit_test(eventsAreFoundBothWays),
        cmocka_unit_test(aSnapshotSeesOnlyTheLinesBeforeIt),
        cmocka_unit_test(historyStaysWithinItsLimit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
