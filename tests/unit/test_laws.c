// Runs each scene of tests/scenes/laws under every solver. To add a law, add a scene there:
//
// - Its `expect` lines come from a formula. Those without a `within` get the solver's tolerance.
// - "# constants: a.mass s.stiffness" names what the law depends on. With any of them a tenth
//   larger the scene must fail, under every solver, which shows that it is tight enough.
// - "# under crowd: 2% because ..." gives one solver another tolerance, and
//   "# under euler: no, because ..." leaves it out. `textbook` stands for all four integrators.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/files.h"
#include "core/clock.h"
#include "language.h"

typedef enum Family { FAMILY_TEXTBOOK, FAMILY_EXACT, FAMILY_PRESSED, FAMILY_CROWD } Family;

// With so much of each tick's budget gone, the exact solver takes all its short cuts.
enum { PRESSING_WORK = 4000000 };

typedef struct Method {
    const char *name;
    Family family;
    int rate;
    double percent;
} Method;

static const Method METHODS[] = {
    {"euler", FAMILY_TEXTBOOK, 1000, 1},    {"semi-implicit", FAMILY_TEXTBOOK, 1000, 1},
    {"verlet", FAMILY_TEXTBOOK, 1000, 0.5}, {"rk4", FAMILY_TEXTBOOK, 1000, 0.5},
    {"exact", FAMILY_EXACT, 20, 1e-6},      {"crowd", FAMILY_CROWD, 20, 0.5},
    {"pressed", FAMILY_PRESSED, 20, 1e-6},
};

// What follows `label` on its line of the scene; NULL if it has no such line.
static const char *remark(const char *scene, const char *label, const char *name) {
    char start[80];
    snprintf(start, sizeof start, "# %s%s:", label, name);
    const char *found = strstr(scene, start);
    return found ? found + strlen(start) : NULL;
}

// 0 where the scene leaves the solver out.
static double percentFor(const char *scene, const Method *method) {
    const char *own = remark(scene, "under ", method->name);
    if (!own && method->family == FAMILY_TEXTBOOK) own = remark(scene, "under ", "textbook");
    if (!own && method->family == FAMILY_PRESSED) own = remark(scene, "under ", "exact");
    if (!own) return method->percent;
    double percent = strtod(own, NULL);
    if (percent <= 0 && strncmp(own, " no,", 4) != 0)
        fail_msg("neither a tolerance nor no:%s", own);
    return percent;
}

static Text adapted(const char *scene, const Method *method) {
    Text text = {0};
    for (const char *line = scene; *line;) {
        size_t length = strcspn(line, "\n"), start = text.length;
        textAddBytes(&text, line, length);
        const char *copy = textString(&text) + start;
        if (copy[0] != '#' && strstr(copy, " expect ") && !strstr(copy, "within="))
            textPrintf(&text, " within=%s%%", numberExact(percentFor(scene, method)).text);
        textAdd(&text, "\n");
        line += length + (line[length] == '\n');
    }
    textPrintf(&text, "set world.integrator=%s world.rate=%d world.sleep=no\n",
               method->family == FAMILY_TEXTBOOK ? method->name : "accurate", method->rate);
    return text;
}

static void step(Timeline *run, const Method *method) {
    if (method->family == FAMILY_CROWD) {
        runStepInCrowd(run);
        return;
    }
    if (method->family == FAMILY_PRESSED) clockCharge((World *)timelineWorld(run), PRESSING_WORK);
    runTo(run, timelineFrame(run) + 1);
    if (timelineWorld(run)->substeps > 0) fail_msg("the crowd took over from %s", method->name);
}

// Returns how many `expect` lines are missed, and adds why to `misses`.
static int judgeLaw(const Text *scene, const Method *method, const char *setting, Text *misses) {
    Timeline *run = runWithSetting(textString(scene), setting);
    timelineLimitHistory(run, 0);
    int missed = 0;
    for (size_t i = 0; i < timelineCheckCount(run); i++) {
        Check check;
        for (timelineCheck(run, i, &check); check.verdict == VERDICT_PENDING;
             timelineCheck(run, i, &check))
            step(run, method);
        if (check.verdict == VERDICT_MET) continue;
        missed++;
        if (misses) textPrintf(misses, "%s, line %u: %s\n", method->name, check.line, check.detail);
    }
    timelineFree(run);
    return missed;
}

static void checkTightness(const Text *scene, const Method *method, Text *faults) {
    const char *names = remark(textString(scene), "constants", "");
    if (!names || *names != ' ') fail_msg("the scene names no constants");
    Timeline *start = runOf(textString(scene));
    for (size_t length; names && *names == ' '; names += length) {
        char name[NAME_SIZE * 2], setting[NAME_SIZE * 3];
        length = strcspn(++names, " \n");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        snprintf(setting, sizeof setting, "%s=%s", name,
                 numberExact(1.1 * runValue(start, name)).text);
        if (judgeLaw(scene, method, setting, NULL) == 0)
            textPrintf(faults, "%s: it still passes with %s\n", method->name, setting);
    }
    timelineFree(start);
}

static void lawHolds(void **state) {
    char *source;
    size_t length;
    Error error;
    if (!fileRead(*state, MAX_SCENE_BYTES, &source, &length, &error)) fail_msg("%s", error.message);
    Text faults = {0};
    for (const Method *method = METHODS; method < METHODS + COUNT_OF(METHODS); method++) {
        if (percentFor(source, method) == 0) continue;
        Text scene = adapted(source, method);
        if (judgeLaw(&scene, method, NULL, &faults) == 0) checkTightness(&scene, method, &faults);
        textFree(&scene);
    }
    free(source);
    fputs(textString(&faults), stderr); // cmocka would cut it short
    if (faults.length > 0) fail_msg("%s does not hold", (const char *)*state);
}

int main(void) {
    glob_t found;
    if (glob("tests/scenes/laws/*.scene", 0, NULL, &found) != 0) return 1;
    struct CMUnitTest *tests = calloc(found.gl_pathc, sizeof *tests);
    for (size_t i = 0; tests && i < found.gl_pathc; i++)
        tests[i] =
            (struct CMUnitTest){found.gl_pathv[i], lawHolds, .initial_state = found.gl_pathv[i]};
    int failures = tests ? _cmocka_run_group_tests("laws", tests, found.gl_pathc, NULL, NULL) : 1;
    free(tests);
    globfree(&found);
    return failures;
}
