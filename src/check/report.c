#include "check/report.h"

#include <string.h>

#include "export/escape.h"

static const char *const RESULT_WORDS[RESULT_COUNT] = {"passed", "failed", "broken", "updated",
                                                       "skipped"};

size_t trialsCount(const Trials *trials, Result result) {
    size_t count = 0;
    for (size_t i = 0; i < trials->count; i++)
        count += trialCount(&trials->items[i], result);
    return count;
}

static void addIndented(Text *text, const char *indent, const Text *lines) {
    for (const char *line = textString(lines), *end; (end = strchr(line, '\n')); line = end + 1) {
        textAdd(text, indent);
        textAddBytes(text, line, (size_t)(end - line) + 1);
    }
}

void reportOutcome(Text *text, const Outcome *outcome) {
    textPrintf(text, "FAIL    %s\n", textString(&outcome->name));
    addIndented(text, "  ", &outcome->detail);
}

void reportTrial(Text *text, const Trial *trial) {
    for (size_t i = 0; i < trial->outcomes.count; i++) {
        const Outcome *outcome = &trial->outcomes.items[i];
        const char *name = textString(&outcome->name);
        if (outcome->result == RESULT_FAILED) reportOutcome(text, outcome);
        if (outcome->result == RESULT_UPDATED) textPrintf(text, "updated %s\n", name);
        if (outcome->result == RESULT_SKIPPED)
            textPrintf(text, "skipped %s: %s", name, textString(&outcome->detail));
    }
    size_t passed = trialCount(trial, RESULT_PASSED);
    if (passed > 0 && passed == trial->outcomes.count)
        textPrintf(text, "ok      %s (%zu)\n", textString(&trial->path), passed);
}

static void addObsolete(Text *text, const char *indent, const Trials *trials) {
    for (const Trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        if (trial->obsolete > 0)
            textPrintf(text, "%s%s: %zu obsolete snapshot%s%s\n", indent, textString(&trial->path),
                       trial->obsolete, trial->obsolete == 1 ? "" : "s",
                       trial->pruned ? " pruned" : ", which a complete --update prunes");
}

void reportSummary(Text *text, const Trials *trials) {
    addObsolete(text, "note    ", trials);
    for (Result result = 0; result < RESULT_COUNT; result++)
        if (result <= RESULT_FAILED || trialsCount(trials, result) > 0)
            textPrintf(text, "%s%zu %s", result ? ", " : "", trialsCount(trials, result),
                       RESULT_WORDS[result]);
    textAdd(text, "\n");
}

static void addTapPoint(Text *text, size_t number, const Outcome *outcome) {
    bool bad = outcome->result == RESULT_FAILED || outcome->result == RESULT_BROKEN;
    textPrintf(text, "%s %zu - ", bad ? "not ok" : "ok", number);
    // A bare "# TODO" in a name would turn a failure into a pass.
    for (const char *letter = textString(&outcome->name); *letter; letter++)
        textPrintf(text, strchr("#\\", *letter) ? "\\%c" : "%c", *letter);
    textAdd(text, outcome->result == RESULT_SKIPPED ? " # SKIP\n" : "\n");
    if (outcome->result == RESULT_UPDATED)
        textAdd(text, "# updated\n");
    else
        addIndented(text, "# ", &outcome->detail);
}

void reportTap(Text *text, const Trials *trials) {
    size_t count = 0;
    textAdd(text, "TAP version 13\n");
    for (const Trial *trial = trials->items; trial < trials->items + trials->count; trial++)
        for (size_t i = 0; i < trial->outcomes.count; i++)
            addTapPoint(text, ++count, &trial->outcomes.items[i]);
    addObsolete(text, "# ", trials);
    textPrintf(text, "1..%zu\n", count);
}

static void addAttribute(Text *text, const char *name, const char *value) {
    textPrintf(text, " %s=\"", name);
    escapeXml(text, value);
    textAdd(text, "\"");
}

static void addCounts(Text *text, const Trials *trials) {
    size_t tests = 0;
    for (Result result = 0; result < RESULT_COUNT; result++)
        tests += trialsCount(trials, result);
    textPrintf(text, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", tests,
               trialsCount(trials, RESULT_FAILED), trialsCount(trials, RESULT_BROKEN),
               trialsCount(trials, RESULT_SKIPPED));
}

static void addCase(Text *text, const Trial *trial, const Outcome *outcome) {
    static const char *const ELEMENTS[RESULT_COUNT] = {
        [RESULT_FAILED] = "failure", [RESULT_BROKEN] = "error", [RESULT_SKIPPED] = "skipped"};
    const char *element = ELEMENTS[outcome->result], *detail = textString(&outcome->detail);
    textAdd(text, "    <testcase");
    addAttribute(text, "classname", textString(&trial->path));
    addAttribute(text, "name", textString(&outcome->name));
    if (!element) {
        textAdd(text, "/>\n");
        return;
    }
    Text message = {0};
    textAddBytes(&message, detail, strcspn(detail, "\n"));
    textPrintf(text, ">\n      <%s", element);
    addAttribute(text, "message", textString(&message));
    textAdd(text, ">");
    escapeXml(text, detail);
    textPrintf(text, "</%s>\n    </testcase>\n", element);
    textFree(&message);
}

void reportJunit(Text *text, const Trials *trials) {
    textAdd(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"plummet\"");
    addCounts(text, trials);
    for (Trial *trial = trials->items; trial < trials->items + trials->count; trial++) {
        if (trial->outcomes.count == 0) continue;
        textAdd(text, "  <testsuite");
        addAttribute(text, "name", textString(&trial->path));
        addCounts(text, &(Trials){trial, .count = 1});
        for (size_t i = 0; i < trial->outcomes.count; i++)
            addCase(text, trial, &trial->outcomes.items[i]);
        textAdd(text, "  </testsuite>\n");
    }
    textAdd(text, "</testsuites>\n");
}
