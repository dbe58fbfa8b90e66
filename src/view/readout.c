// Lays readings out in a column or a strip. Numbers end at fixed places, so that little of the
// screen changes from one frame to the next.
#include "view/panel.h"
#include "view/readings.h"

enum { NUMBER_COLUMNS = 5, WIDEST_COLUMN = 24 };

typedef struct Layout {
    Detail detail;
    bool titled; // each title has a row of its own
    bool spaced; // and a blank one above
} Layout;

static Style titleStyle(const Reading *reading) {
    return (Style){(uint8_t)reading->color, reading->color == COLOR_OF_GRAY ? 0 : STYLE_BOLD};
}

static int widestUnit(const Readings *readings, Detail detail) {
    int widest = 0;
    for (int i = 0; i < readings->count; i++) {
        if (readings->items[i].detail > detail) continue;
        widest = (int)greater(widest, stringWidth(readings->items[i].unit));
    }
    return widest;
}

// A label on the left, then a number that ends where `unitColumns` are left for its unit.
static void drawRow(Grid *grid, Rect row, const Reading *reading, const char *label, Style style,
                    int unitColumns) {
    int number = stringWidth(reading->value.text);
    int unit = stringWidth(reading->unit);
    int start = (int)greater(row.columns - unitColumns - 1 - number, stringWidth(label) + 1);
    start = (int)clamped(start, 0, greater(row.columns - number - (unit ? unit + 1 : 0), 0));
    gridText(grid, row.column, row.row, start - 1, style, label);
    start += gridText(grid, row.column + start, row.row, row.columns - start, PLAIN,
                      reading->value.text) +
             1;
    gridText(grid, row.column + start, row.row, row.columns - start, PLAIN, reading->unit);
}

// Returns the rows that it takes. `grid` may be NULL, to count them.
static int drawColumn(Grid *grid, Rect area, const Readings *readings, Layout layout) {
    int unitColumns = (int)lesser(widestUnit(readings, layout.detail), 7);
    int row = 0;
    for (int i = 0; i < readings->count; i++) {
        const Reading *reading = &readings->items[i];
        if (reading->detail > layout.detail) continue;
        bool valued = reading->value.text[0] != '\0';
        int inlineWidth = stringWidth(reading->title) + NUMBER_COLUMNS + stringWidth(reading->unit);
        bool inlined = reading->title[0] && valued && !layout.titled && inlineWidth < area.columns;
        if (reading->title[0] && !inlined) {
            row += layout.spaced && row > 0 && valued;
            Rect rest = {area.column, area.row + row, area.columns, area.rows - row};
            row += gridParagraphs(grid, rest, 0, titleStyle(reading), reading->title);
        }
        if (!valued) continue;
        if (grid && row < area.rows) {
            drawRow(grid, (Rect){area.column, area.row + row, area.columns, 1}, reading,
                    inlined ? reading->title : reading->label,
                    inlined ? titleStyle(reading) : FAINT, unitColumns);
        }
        row++;
    }
    return row;
}

// In a strip a body's name stands for "speed".
static const char *stripLabel(const Reading *reading) {
    return namesMatch(reading->label, "speed") ? "" : reading->label;
}

static int spacedWidth(const char *text) {
    return text[0] ? stringWidth(text) + 1 : 0;
}

static int drawStrip(Grid *grid, Rect area, const Readings *readings, Layout layout) {
    int row = 0;
    int used = 0;
    for (int i = 0; i < readings->count; i++) {
        const Reading *reading = &readings->items[i];
        if (reading->detail > layout.detail) continue;
        const char *value = reading->value.text;
        int title = spacedWidth(reading->title);
        int label = spacedWidth(stripLabel(reading));
        int number = value[0] ? (int)greater(stringWidth(value), NUMBER_COLUMNS - 1) : 0;
        int width = title + label + number + spacedWidth(reading->unit);
        if (used > 0) used += title ? 2 : 1;
        if (used > 0 && used + width > area.columns) {
            row++;
            used = 0;
        }
        if (grid && row < area.rows) {
            int column = area.column + used;
            int room = area.columns - used;
            int line = area.row + row;
            gridText(grid, column, line, room, titleStyle(reading), reading->title);
            gridText(grid, column + title, line, room - title, FAINT, stripLabel(reading));
            gridFormat(grid, column + title + label, line, room - title - label, PLAIN, "%*s%s%s",
                       number, value, reading->unit[0] ? " " : "", reading->unit);
        }
        used += width;
    }
    return row + 1;
}

bool readoutDraw(Grid *grid, Rect area, Timeline *timeline, const Look *look, Error *error) {
    // From the most generous down; the last is used whether it fits or not.
    static const Layout LAYOUTS[] = {
        {DETAIL_EXTRA, true, true},   {DETAIL_SI, true, true},   {DETAIL_EXTRA, true, false},
        {DETAIL_EXTRA, false, false}, {DETAIL_SI, false, false}, {DETAIL_COMPARISON, false, false},
        {DETAIL_VITAL, false, false},
    };
    Readings readings;
    if (!readingsTake(&readings, timeline, look, error)) return false;
    bool strip = area.rows < STRIP_ROWS_LIMIT;
    if (!strip && area.columns > WIDEST_COLUMN) area.columns = WIDEST_COLUMN;
    int (*draw)(Grid *, Rect, const Readings *, Layout) = strip ? drawStrip : drawColumn;
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(LAYOUTS) &&
           draw(NULL, area, &readings, LAYOUTS[choice]) > area.rows) {
        choice++;
    }
    draw(grid, area, &readings, LAYOUTS[choice]);
    return true;
}
