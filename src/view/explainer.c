// The explain panel: the subject's explanation, wrapped and scrolled.
#include <string.h>

#include "view/explain.h"
#include "view/panel.h"

static bool explainSubject(Text *text, Timeline *timeline, const Look *look, Error *error) {
    const Body *subject = lookSubject(look, timelineWorld(timeline));
    if (subject) return explainStep(text, timeline, subject->id, error);
    textAdd(text, "There is no free body to explain.\n");
    return textCheck(text, error);
}

// The heading takes one row of `area`.
static uint32_t hiddenRows(Rect area, const Text *text) {
    int rows = gridParagraphs(NULL, area, 0, PLAIN, textString(text));
    return (uint32_t)greater(rows - (area.rows - 1), 0);
}

uint32_t panelScrollLimit(Rect area, Timeline *timeline, const Look *look) {
    Text text = {0};
    Error error;
    uint32_t limit = explainSubject(&text, timeline, look, &error) ? hiddenRows(area, &text) : 0;
    textFree(&text);
    return limit;
}

// The arithmetic stands out from the words around it. Cuts `text` up as it goes.
static void drawLines(Grid *grid, Rect area, int skip, Text *text) {
    char *rest = NULL;
    for (char *line = strtok_r(text->bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        bool arithmetic = line[0] == ' ' && strstr(line, " = ");
        skip -= gridParagraphs(grid, area, skip, arithmetic ? STRONG : PLAIN, line);
    }
}

bool explainDraw(Grid *grid, Rect area, Timeline *timeline, const Look *look, Error *error) {
    Text text = {0};
    bool explained = explainSubject(&text, timeline, look, error);
    if (explained) {
        uint32_t hidden = hiddenRows(area, &text);
        uint32_t above = look->scroll < hidden ? look->scroll : hidden;
        Rect inside = panelHeading(grid, area, look, "Explain");
        drawLines(grid, inside, (int)above, &text);
        int column = (int)greater(area.columns - 20, 12);
        if (hidden > 0) {
            bool atEnd = above == hidden;
            gridFormat(grid, area.column + column, area.row, area.columns - column, PLAIN,
                       " %u more %s ", atEnd ? above : hidden - above, atEnd ? "above" : "below");
        }
    }
    textFree(&text);
    return explained;
}
