// The checks panel: each `expect` line, met, missed or still to come.
#include <stdio.h>

#include "view/panel.h"

// A scene with more checks is a test for `plummet test`, not a lesson.
enum { MOST_CHECKS = 500, MARK_COLUMNS = 7 };

static const struct {
    const char *word;
    Style style;
} MARKS[] = {
    [VERDICT_PENDING] = {"...", {COLOR_OF_GRAY, 0}},
    [VERDICT_MET] = {"met", {COLOR_OF_GREEN, STYLE_BOLD}},
    [VERDICT_MISSED] = {"MISSED", {COLOR_OF_RED, STYLE_BOLD}},
};

// Returns the rows that it takes. `grid` may be NULL, to count them.
static int drawCheck(Grid *grid, Rect area, const Check *check) {
    if (grid && area.rows > 0) {
        gridText(grid, area.column, area.row, area.columns, MARKS[check->verdict].style,
                 MARKS[check->verdict].word);
    }
    area.column += MARK_COLUMNS;
    area.columns -= MARK_COLUMNS;
    int rows = gridParagraphs(grid, area, 0, PLAIN, check->text);
    if (check->verdict == VERDICT_PENDING) return rows;
    area.row += rows;
    area.rows -= rows;
    return rows + gridParagraphs(grid, area, 0, FAINT, check->detail);
}

bool checksDraw(Grid *grid, Rect area, Timeline *timeline, const Look *look, Error *error) {
    (void)error;
    size_t count = (size_t)lesser((double)timelineCheckCount(timeline), MOST_CHECKS);
    int tally[COUNT_OF(MARKS)] = {0};
    int rows = 0;
    size_t first = 0; // where not all fit, the list starts at the one judged last
    int64_t latest = -1;
    Check check;
    for (size_t i = 0; i < count; i++) {
        timelineCheck(timeline, i, &check);
        if (check.action != ACTION_EXPECT) continue;
        tally[check.verdict]++;
        rows += drawCheck(NULL, area, &check);
        if (check.verdict != VERDICT_PENDING && check.frame > latest) {
            latest = check.frame;
            first = i;
        }
    }
    char title[80];
    snprintf(title, sizeof title, "Checks: %d met, %d missed, %d to come", tally[VERDICT_MET],
             tally[VERDICT_MISSED], tally[VERDICT_PENDING]);
    area = panelHeading(grid, area, look, rows > 0 ? title : "Checks");
    if (rows == 0) {
        gridParagraphs(grid, area, 0, PLAIN, "No expect lines yet. Try  :at 40 expect NAME.y=10");
    }
    for (size_t i = rows > area.rows ? first : 0; i < count && area.rows > 0; i++) {
        timelineCheck(timeline, i, &check);
        if (check.action != ACTION_EXPECT) continue;
        int used = drawCheck(grid, area, &check);
        area.row += used;
        area.rows -= used;
    }
    return true;
}
