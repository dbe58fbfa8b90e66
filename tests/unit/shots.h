// Draws scenes and reads the cells back, for the tests of the view.
#ifndef PLUMMET_TESTS_SHOTS_H
#define PLUMMET_TESTS_SHOTS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "timeline/timeline.h"
#include "view/panels.h"
#include "view/picture.h"

// A scene at one frame, and what was last drawn of it. Any error fails the test.
typedef struct Shot {
    Timeline *timeline;
    Look look; // starts as the scene's own
    Grid grid;
    Text text;
} Shot;

__attribute__((format(printf, 2, 3))) Shot shotOf(int64_t frame, const char *format, ...);
void shotFree(Shot *shot);

// Both draw on a blank grid of that size, and return it as lines of text.
const char *shotPicture(Shot *shot, int columns, int rows);
const char *shotPanel(Shot *shot, Panel panel, int columns, int rows);
const char *shotText(Shot *shot);

uint32_t shotGlyph(const Shot *shot, Spot spot);
// The cell in which the picture has a point of the world.
Spot shotSpot(const Shot *shot, double x, double y);
// The smallest rectangle around all that is not blank.
Rect shotInk(const Shot *shot);
int shotCount(const Shot *shot, uint32_t glyph);

// Any run of spaces in `text` matches one space in `wanted`.
bool textShows(const char *text, const char *wanted);
#define assertShows(text, wanted)                                                                  \
    do {                                                                                           \
        const char *shown = (text);                                                                \
        if (!textShows(shown, wanted)) fail_msg("no \"%s\" in:\n%s", wanted, shown);               \
    } while (0)

#endif
