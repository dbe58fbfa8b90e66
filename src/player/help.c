#include "player/help.h"

#include "player/commands.h"
#include "player/keys.h"
#include "player/parts.h"

enum { COLUMN_WIDTH = 40, MOST_COLUMNS = 4, LABEL_COLUMNS = 9, MOST_LINES = 128 };

// With no label it is a heading; with no words either, a gap.
typedef struct HelpLine {
    const char *prefix, *label;
    const char *words;
} HelpLine;

typedef struct Sheet {
    HelpLine lines[MOST_LINES];
    int count;
    int columns, rows;
    int starts[MOST_COLUMNS + 1]; // each column's first line
} Sheet;

static const HelpLine MOUSE_LINES[] = {
    {"", "Click", "act, or press a hint"},
    {"", "Drag", "throw a body; scrub the bar"},
    {"", "Right", "select a body; drag to pan"},
    {"", "Wheel", "zoom or scroll"},
};

static void addLine(Sheet *sheet, HelpLine line) {
    if (sheet->count < MOST_LINES) sheet->lines[sheet->count++] = line;
}

static void addHeading(Sheet *sheet, const char *title) {
    if (sheet->count) addLine(sheet, (HelpLine){0});
    addLine(sheet, (HelpLine){.words = title});
}

static void addLines(Sheet *sheet) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        addHeading(sheet, TOPIC_TITLES[topic]);
        for (const Key *key = KEYS; key < KEYS + KEY_COUNT; key++) {
            if (key->help && key->topic == topic)
                addLine(sheet, (HelpLine){"", key->label, key->help});
        }
    }
    addHeading(sheet, "At the prompt");
    for (size_t i = 0; i < PROMPT_COMMAND_COUNT; i++) {
        addLine(sheet, (HelpLine){":", PROMPT_COMMANDS[i].name, PROMPT_COMMANDS[i].help});
    }
    addHeading(sheet, "Mouse");
    for (size_t i = 0; i < COUNT_OF(MOUSE_LINES); i++) {
        addLine(sheet, MOUSE_LINES[i]);
    }
}

// Columns of about the same length, each starting at a heading.
static void sheetMake(Sheet *sheet, ScreenSize size) {
    *sheet = (Sheet){.columns = clampedInt(size.columns / COLUMN_WIDTH, 1, MOST_COLUMNS)};
    addLines(sheet);
    for (int column = 1; column <= sheet->columns; column++) {
        int first = sheet->starts[column - 1];
        int even = first + (sheet->count - first) / (sheet->columns - column + 1);
        int best = sheet->count;
        for (int i = first + 1; i < sheet->count; i++) {
            if (!sheet->lines[i - 1].words && abs(i - even) < abs(best - even)) best = i;
        }
        sheet->starts[column] = best;
        if (best - first > sheet->rows) sheet->rows = best - first;
    }
}

static int pageRows(const Player *player) {
    return player->surface.size.rows - 2;
}

static int scrolled(const Player *player, const Sheet *sheet, int more) {
    int last = sheet->rows - pageRows(player);
    int now = clampedInt((int)lesser(playerLook(player).scroll, MOST_LINES), 0, last);
    return clampedInt(now + more, 0, last);
}

static void drawLine(Grid *grid, Rect area, const HelpLine *line) {
    if (!line->words) return;
    if (!line->label) {
        gridText(grid, area.column, area.row, area.columns, ACCENT, line->words);
        return;
    }
    int used = gridFormat(grid, area.column, area.row, area.columns, STRONG, "%s%s", line->prefix,
                          line->label) +
               1;
    if (area.columns >= COLUMN_WIDTH - 1 && used < LABEL_COLUMNS) used = LABEL_COLUMNS;
    gridText(grid, area.column + used, area.row, area.columns - used, PLAIN, line->words);
}

void helpDraw(const Player *player, Grid *grid) {
    Sheet sheet;
    sheetMake(&sheet, player->surface.size);
    int skip = scrolled(player, &sheet, 0);
    int width = clampedInt(grid->columns / sheet.columns, 0, COLUMN_WIDTH + 6);
    for (int column = 0; column < sheet.columns; column++) {
        for (int row = 0; row < pageRows(player); row++) {
            int line = sheet.starts[column] + skip + row;
            if (line >= sheet.starts[column + 1]) break;
            drawLine(grid, (Rect){column * width, 1 + row, width - 1, 1}, &sheet.lines[line]);
        }
    }
}

void helpToggle(Player *player, int which) {
    (void)which;
    steeringLetGo(player);
    Look look = playerLook(player);
    look.help = !look.help;
    look.scroll = 0;
    playerSetLook(player, &look);
}

static void scrollBy(Player *player, int lines) {
    Sheet sheet;
    sheetMake(&sheet, player->surface.size);
    Look look = playerLook(player);
    look.scroll = (uint32_t)scrolled(player, &sheet, lines);
    playerSetLook(player, &look);
}

void helpScroll(Player *player, int down) {
    scrollBy(player, down ? 1 : -1);
}

void helpTurnPage(Player *player, int down) {
    scrollBy(player, down ? pageRows(player) : -pageRows(player));
}
