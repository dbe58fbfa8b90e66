// The camera, and what the picture makes of bodies.
#include <string.h>

#include "shots.h"
#include "view/glyphs.h"

#define BARE "world edges=open\nview labels=none\n"

static const ScreenSize SIZES[] = {{20, 6}, {59, 21}, {80, 21}, {45, 50}, {133, 37}, {400, 117}};

static void theWorldKeepsItsProportionsAndFits(void **state) {
    (void)state;
    Shot shot = shotOf(0, "world width=300 height=200");
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        shotPicture(&shot, SIZES[i].columns, SIZES[i].rows);
        Rect frame = shotInk(&shot);
        assert_true(frame.columns == SIZES[i].columns || frame.rows == SIZES[i].rows);
        // 3:2 in cells of 1:2 is three columns to a row, give or take the last row.
        assert_true(abs(frame.columns - 2 - 3 * (frame.rows - 2)) <= 3);
        assert_int_equal(shotCount(&shot, '+'), 4);
    }
    shotFree(&shot);
}

static void aCellMapsToAPointAndBack(void **state) {
    (void)state;
    for (int metres = 0; metres < 2; metres++) {
        Shot shot =
            shotOf(0, "world units=%s\nview zoom=2.7 pan-x=3 pan-y=-2", metres ? "m/s" : "px/s");
        Rect area = {3, 1, 70, 19};
        Camera camera = cameraFor(timelineWorld(shot.timeline), &shot.look, area);
        for (int i = 0; i < area.columns * area.rows; i++) {
            Spot spot = {area.column + i % area.columns, area.row + i / area.columns};
            Spot back = cameraSpot(&camera, cameraPoint(&camera, spot.column, spot.row));
            assert_memory_equal(&back, &spot, sizeof spot);
        }
        assert_int_equal(cameraPoint(&camera, 9, 2).y > cameraPoint(&camera, 9, 12).y, metres);
        shotFree(&shot);
    }
}

static void aCellIsFivePixelsWideWhenSixtySpanTheWorld(void **state) {
    (void)state;
    Shot shot = shotOf(0, "world width=300 height=200");
    Camera camera = cameraFor(timelineWorld(shot.timeline), &shot.look, (Rect){0, 0, 62, 22});
    assert_true(vecLength(vecSub(cameraPoint(&camera, 1, 1), (Vec){2.5, 5})) < 1e-9);
    assert_true(vecLength(vecSub(cameraPoint(&camera, 60, 20), (Vec){297.5, 195})) < 1e-9);
    shotFree(&shot);
}

static void aFollowedBodyStaysInTheMiddle(void **state) {
    (void)state;
    Shot shot = shotOf(100, BARE "ball a radius=1 vx=900 vy=-70\nview follow=a");
    shotPicture(&shot, 61, 21);
    Rect ink = shotInk(&shot);
    assert_memory_equal(&ink, (&(Rect){30, 10, 1, 1}), sizeof ink);
    shotFree(&shot);
}

static void aClickHitsExactlyTheCellsThatShowABody(void **state) {
    (void)state;
    for (int trial = 0; trial < 18; trial++) {
        Shot shot =
            shotOf(0,
                   "world edges=open seed=%d\nview labels=none\n"
                   "ball a count=6 x=10..290 y=10..190 radius=0.5..30 angle=0..90 color=red\n"
                   "box b count=6 x=10..290 y=10..190 width=1..40 height=1..20 angle=-9..60"
                   " color=blue",
                   trial);
        shot.look.glyphs = (uint8_t)(trial % GLYPHS_COUNT);
        const World *world = timelineWorld(shot.timeline);
        ScreenSize size = SIZES[trial / GLYPHS_COUNT % 5];
        shotPicture(&shot, size.columns, size.rows);
        for (int i = 0; i < size.columns * size.rows; i++) {
            const Cell *cell = &shot.grid.cells.items[i];
            const Body *hit =
                worldBody(world, pictureBodyAt(world, &shot.look, gridArea(&shot.grid),
                                               i % size.columns, i / size.columns));
            assert_int_equal(hit ? hit->color : COLOR_AUTO, cell->style.color);
            assert_int_equal(hit != NULL, cell->glyph != ' ');
            assert_int_not_equal(cell->glyph, BRAILLE_BLANK);
        }
        shotFree(&shot);
    }
}

static void noBodyIsTooSmallOrTooThinToSee(void **state) {
    (void)state;
    static const char *const BODIES[] = {"ball a radius=1e-6",
                                         "ball a radius=2.1",
                                         "ball a radius=4",
                                         "box a width=1e-3 height=1e-3",
                                         "box a width=9 height=0.01 angle=30",
                                         "box a width=0.01 height=9"};
    for (int trial = 0; trial < 180; trial++) {
        Shot shot =
            shotOf(0, BARE "%s x=%d y=%d", BODIES[trial % 6], 100 + trial % 7, 50 + trial % 11);
        shot.look.glyphs = (uint8_t)(trial / 6 % GLYPHS_COUNT);
        shotPicture(&shot, 59, 21);
        assert_true(shotInk(&shot).rows > 0);
        shotFree(&shot);
    }
}

static void ballsAreRound(void **state) {
    (void)state;
    Shot shot = shotOf(0, BARE "ball a x=150 y=100 radius=50");
    for (int glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
        shot.look.glyphs = (uint8_t)glyphs;
        shotPicture(&shot, 62, 22);
        Rect ink = shotInk(&shot);
        assert_memory_equal(&ink, (&(Rect){21, 6, 20, 10}), sizeof ink);
        assert_int_equal(shotGlyph(&shot, (Spot){23, 6}), ' ');
        // A disc fills pi/4 of its square; the rim's cells count whole.
        assert_in_range(62 * 22 - shotCount(&shot, ' '), 157, 180);
    }
    shotFree(&shot);
}

// How many times the picture changes over 20 frames.
static int changesOf(const char *body, Glyphs glyphs) {
    Shot shot = shotOf(0, "world edges=open integrator=euler\nview labels=none\n%s", body);
    shot.look.glyphs = (uint8_t)glyphs;
    Text last = {0};
    Error error;
    int changes = -1;
    for (int frame = 0; frame <= 20; frame++) {
        changes += strcmp(shotPicture(&shot, 62, 22), textString(&last)) != 0;
        textCut(&last, 0);
        textAdd(&last, textString(&shot.text));
        assert_true(timelineStep(shot.timeline, &error));
    }
    textFree(&last);
    shotFree(&shot);
    return changes;
}

static void motionWithinOneCellShows(void **state) {
    (void)state;
    assert_true(changesOf("ball a radius=5 vy=10", GLYPHS_ASCII) >= 2);
    assert_true(changesOf("ball a radius=5 vx=5", GLYPHS_ASCII) >= 2);
    assert_true(changesOf("ball a radius=2 vy=10", GLYPHS_ASCII) >= 2);
    assert_true(changesOf("box a width=10 height=10 vy=10", GLYPHS_ASCII) >= 2);
    assert_true(changesOf("ball a radius=25 vy=10", GLYPHS_ASCII) >= 4);
    assert_int_equal(changesOf("ball a radius=5 vy=10", GLYPHS_BLOCKS), 2);
    assert_int_equal(changesOf("ball a radius=5 vy=10", GLYPHS_BRAILLE), 4);
}

static void turningShowsInEveryGlyphSetAtEverySize(void **state) {
    (void)state;
    static const char *const BODIES[] = {
        "ball a radius=1 spin=360",          "ball a radius=3.5 spin=360",
        "ball a radius=5 spin=360",          "ball a radius=8 spin=360",
        "ball a radius=30 spin=360",         "box a width=2 height=2 spin=360",
        "box a width=10 height=10 spin=360", "box a width=40 height=20 spin=360"};
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        for (int glyphs = 0; glyphs < GLYPHS_COUNT; glyphs++) {
            int changes = changesOf(BODIES[i], (Glyphs)glyphs);
            if (changes < 4) fail_msg("%s in %s: %d", BODIES[i], GLYPHS_WORDS[glyphs], changes);
        }
    }
}

static void aBodyOutOfSightHasAMarker(void **state) {
    (void)state;
    Shot shot = shotOf(0, BARE "ball a x=152 y=-900\nball b x=1e12 y=105\nball c x=-50 y=105\n"
                               "box d x=152 y=1e6 width=500");
    shotPicture(&shot, 62, 22);
    assert_int_equal(shotGlyph(&shot, (Spot){31, 0}), '^');
    assert_int_equal(shotGlyph(&shot, (Spot){61, 11}), '>');
    assert_int_equal(shotGlyph(&shot, (Spot){0, 11}), '<');
    assert_int_equal(shotGlyph(&shot, (Spot){31, 21}), 'v');
    shotFree(&shot);
}

static void aSmallBodyShowsBeforeAHugeOne(void **state) {
    (void)state;
    Shot shot = shotOf(0, BARE "ball small x=152 y=105 radius=2\nball huge radius=1e9 collide=no");
    shotPicture(&shot, 62, 22);
    assert_int_equal(shotGlyph(&shot, (Spot){31, 11}), 'o');
    assert_int_equal(shotCount(&shot, '8'), 62 * 22 - 1);
    shotFree(&shot);
}

static void crowdsAreShadedByDensity(void **state) {
    (void)state;
    Shot shot = shotOf(0, BARE "ball thin count=600 x=0..150 y=0..200 radius=0.1\n"
                               "ball thick count=30000 x=150..300 y=0..200 radius=0.1");
    shot.look.glyphs = GLYPHS_BLOCKS;
    shotPicture(&shot, 62, 22);
    for (int row = 1; row <= 20; row++) {
        uint32_t thin = shotGlyph(&shot, (Spot){10, row});
        assert_true(thin == ' ' || thin == LIGHT_SHADE || thin == MEDIUM_SHADE);
        uint32_t thick = shotGlyph(&shot, (Spot){50, row});
        assert_true(thick == DARK_SHADE || thick == FULL_BLOCK);
    }
    shotFree(&shot);
}

static void aSceneLooksTheSameAtAnyScale(void **state) {
    (void)state;
    static const char *const EXPONENTS[] = {"e-3", "e0", "e10"};
    Shot shots[COUNT_OF(EXPONENTS)];
    for (size_t i = 0; i < COUNT_OF(EXPONENTS); i++) {
        const char *e = EXPONENTS[i];
        shots[i] = shotOf(
            0, "world units=m/s width=30%s height=20%s\nball a x=11.1%s y=7.3%s radius=2.3%s", e, e,
            e, e, e);
        shotPicture(&shots[i], 80, 21);
    }
    assert_string_equal(textString(&shots[0].text), textString(&shots[1].text));
    assert_string_equal(textString(&shots[2].text), textString(&shots[1].text));
    for (size_t i = 0; i < COUNT_OF(EXPONENTS); i++) {
        shotFree(&shots[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(theWorldKeepsItsProportionsAndFits),
        cmocka_unit_test(aCellMapsToAPointAndBack),
        cmocka_unit_test(aCellIsFivePixelsWideWhenSixtySpanTheWorld),
        cmocka_unit_test(aFollowedBodyStaysInTheMiddle),
        cmocka_unit_test(aClickHitsExactlyTheCellsThatShowABody),
        cmocka_unit_test(noBodyIsTooSmallOrTooThinToSee),
        cmocka_unit_test(ballsAreRound),
        cmocka_unit_test(motionWithinOneCellShows),
        cmocka_unit_test(turningShowsInEveryGlyphSetAtEverySize),
        cmocka_unit_test(aBodyOutOfSightHasAMarker),
        cmocka_unit_test(aSmallBodyShowsBeforeAHugeOne),
        cmocka_unit_test(crowdsAreShadedByDensity),
        cmocka_unit_test(aSceneLooksTheSameAtAnyScale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
