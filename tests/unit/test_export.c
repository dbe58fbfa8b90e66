#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/diff.h"
#include "export/escape.h"

static void expectText(Text *text, const char *expected) {
    assert_string_equal(textString(text), expected);
    textFree(text);
}

static void expectEscaped(void (*escape)(Text *, const char *), const char *words,
                          const char *expected) {
    Text text = {0};
    escape(&text, words);
    expectText(&text, expected);
}

static void csvHasNoFormulas(void **state) {
    (void)state;
    expectEscaped(escapeCsv, "ball-1", "ball-1");
    expectEscaped(escapeCsv, "=1+1", "'=1+1");
    expectEscaped(escapeCsv, "@a,\"b\"", "\"'@a,\"\"b\"\"\"");
    expectEscaped(escapeCsv, "a\nb\033", "a?b?");
}

static void jsonXmlAndShellKeepWordsAsWords(void **state) {
    (void)state;
    expectEscaped(escapeJson, "é\"\\\033\xff", "\"é\\\"\\\\\\u001b\xEF\xBF\xBD\"");
    expectEscaped(escapeXml, "<a b=\"&\">\n\033\xEF\xBF\xBF", "&lt;a b=&quot;&amp;&quot;&gt;\n??");
    expectEscaped(escapeShell, "a/b.scene", "a/b.scene");
    expectEscaped(escapeShell, "it's $x", "'it'\\''s $x'");
    expectEscaped(escapeShell, "", "''");
}

static Snapshot *addRow(Snapshots *snapshots, const char *row, Style style) {
    Error error;
    Snapshot heading = {.frame = 7, .colors = true};
    Snapshot *snapshot = snapshotsAdd(snapshots, heading, (ScreenSize){6, 1}, &error);
    assert_non_null(snapshot);
    gridText(&snapshot->grid, 0, 0, 6, style, row);
    return snapshot;
}

static void ansiChangesStyleOnlyWhereItShows(void **state) {
    (void)state;
    Snapshots snapshots = {0};
    Grid *grid = &addRow(&snapshots, "a b", STRONG)->grid;
    gridPut(grid, 3, 0, ' ', (Style){COLOR_AUTO, STYLE_REVERSE});
    Text text = {0};
    cellsAddLines(&text, grid, true);
    expectText(&text, "\033[0;1ma b\033[0;7m \033[0m\n");
    snapshotsFree(&snapshots);
}

static void wideAndCombiningCharactersReadBack(void **state) {
    (void)state;
    Snapshots written = {0}, read = {0};
    Text text = {0};
    Error error;
    const Snapshot *snapshot = addRow(&written, "球e\xCC\x81 |", (Style){COLOR_OF_RED, STYLE_BOLD});
    snapshotWrite(&text, snapshot);
    assert_true(snapshotsRead(&read, "x.snap", text.bytes, text.length, &error));
    assert_true(snapshotsMatch(snapshot, &read.list.items[0]));
    expectText(&text, "plummet snapshots 1\n\nframe 7 picture 6x1 ascii colors\n"
                      "+------+\n|球e\xCC\x81 | |\n+------+\n1: 1-3 red bold, 5-5 red bold\n");
    snapshotsFree(&written);
    snapshotsFree(&read);
}

static void aDiffCountsColumnsInCells(void **state) {
    (void)state;
    Snapshots snapshots = {0};
    addRow(&snapshots, "球 o", PLAIN);
    addRow(&snapshots, "球  o", PLAIN);
    Text text = {0};
    diffWrite(&text, &snapshots.list.items[0], &snapshots.list.items[1]);
    expectText(&text,
               "first difference at row 1, column 4: expected 'o' in auto, actual ' ' in auto\n"
               "(- expected, + actual)\n"
               "      +------+\n"
               "-   1 |球 o  |\n"
               "+   1 |球  o |\n"
               "          ^\n"
               "      +------+\n");
    snapshotsFree(&snapshots);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csvHasNoFormulas),
        cmocka_unit_test(jsonXmlAndShellKeepWordsAsWords),
        cmocka_unit_test(ansiChangesStyleOnlyWhereItShows),
        cmocka_unit_test(wideAndCombiningCharactersReadBack),
        cmocka_unit_test(aDiffCountsColumnsInCells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
