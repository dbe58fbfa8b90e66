// The slowest tick of scenes that are hard to keep on time, in CPU time, beside the share of their
// bodies that stayed exact. Arguments, if any, are scene files, a demo's name, "demos",
// "stars" or "random". It fails if a demo has a tick over its limit.
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "../unit/random_scene.h"
#include "base/maths.h"
#include "core/step.h"
#include "scene/demos.h"
#include "scene/scene.h"
#include "timeline/timeline.h"

enum { TICKS = 100, RANDOM_SCENES = 600, MOST_RERUNS = 20, STARS = 2000 };
enum { DEMO_TICKS = 800, DEMO_LIMIT_MS = 25 };

typedef struct Timing {
    double worst, total; // milliseconds
    size_t ticks, bodies, exact;
} Timing;

static void require(bool succeeded, const Error *error) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error->message);
    exit(2);
}

static double millisecondsSince(clock_t start) {
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void tally(Timing *timing, double time, const World *world) {
    timing->worst = greater(timing->worst, time);
    timing->total += time;
    timing->ticks++;
    for (size_t i = 0; i < world->bodies.count; i++)
        timing->exact += bodyIsExact(&world->bodies.items[i]);
    timing->bodies += world->bodies.count;
}

static double millisecondsOfStep(World *world, Stepper *stepper) {
    Error error;
    clock_t start = clock();
    require(worldStep(world, stepper, NULL, &error), &error);
    return millisecondsSince(start);
}

// A tick that would be the slowest so far is timed again, so that no hiccup of the machine counts.
static void timeScene(const char *text, Timing *timing) {
    Error error;
    Scene scene;
    require(sceneLoadText(&scene, "scene", text, &error), &error);
    World *world = &scene.stage.world;
    World before = {0};
    Stepper *stepper = stepperNew();
    require(stepper || errorOutOfMemory(&error), &error);
    for (int tick = 0; tick < TICKS; tick++) {
        require(worldCopy(&before, world, &error), &error);
        double time = millisecondsOfStep(world, stepper);
        if (time > timing->worst) time = lesser(time, millisecondsOfStep(&before, stepper));
        tally(timing, time, world);
    }
    stepperFree(stepper);
    worldFree(&before);
    sceneFree(&scene);
}

static void report(const char *name, const Timing *timing) {
    printf("%-28s worst %7.2f ms  mean %6.2f ms  exact %5.1f%%\n", name, timing->worst,
           timing->total / (double)timing->ticks,
           100 * (double)timing->exact / greater((double)timing->bodies, 1));
    fflush(stdout);
}

static void timeText(const char *name, Text *text) {
    Timing timing = {0};
    timeScene(textString(text), &timing);
    report(name, &timing);
    textFree(text);
}

static void timeFile(const char *path) {
    Error error;
    FILE *file = fopen(path, "rb");
    require(file || errorSet(&error, ERROR_IO, "cannot read %s", path), &error);
    Text text = {0};
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        textAddBytes(&text, block, got);
    fclose(file);
    timeText(strrchr(path, '/') ? strrchr(path, '/') + 1 : path, &text);
}

// A disc of stars on circles about a heavy centre.
static void timeStars(void) {
    Dice dice = {1, 0};
    Text text = {0};
    textAdd(
        &text,
        "world units=m/s edges=open attraction=1\nball sun x=0 y=0 mass=1e4 radius=2 collide=no\n");
    for (int i = 0; i < STARS; i++) {
        double radius = diceBetween(&dice, 10, 90);
        double degrees = diceBetween(&dice, 0, 360);
        Vec place = vecScale(turnFromDegrees(degrees), radius);
        textPrintf(&text,
                   "ball s%d x=%f y=%f speed=%f direction=%f radius=0.2 mass=0.1 collide=no\n", i,
                   place.x, place.y, sqrt(1e4 / radius), degrees + 90);
    }
    timeText("2,000 stars", &text);
}

static Timing timeRandomScene(uint64_t seed) {
    static const char *const WORLDS[] = {"gravity=9.8", "gravity=9.8", "gravity=30",
                                         "attraction=5"};
    Recipe recipe = {WORLDS[seed % COUNT_OF(WORLDS)],
                     .mostBodies = seed % 3 == 0 ? 26 : 20,
                     .fastest = 15,
                     .walls = true,
                     .links = seed % 3 != 0,
                     .drag = true,
                     .jumbled = seed % 5 == 0};
    Text text = {0};
    Timing timing = {0};
    randomScene(&text, &recipe, seed);
    timeScene(textString(&text), &timing);
    textFree(&text);
    return timing;
}

// A shared machine can be slow for seconds on end. So the scene with the worst tick is run again,
// until that is one which has been run a few times.
static void timeRandomScenes(void) {
    double worsts[RANDOM_SCENES];
    int runs[RANDOM_SCENES] = {0};
    Timing all = {0};
    int whollyExact = 0;
    for (uint64_t seed = 0; seed < RANDOM_SCENES; seed++) {
        Timing one = timeRandomScene(seed);
        worsts[seed] = one.worst;
        whollyExact += one.exact == one.bodies;
        all = (Timing){0, all.total + one.total, all.ticks + one.ticks, all.bodies + one.bodies,
                       all.exact + one.exact};
    }
    for (;;) {
        size_t slowest = 0;
        for (size_t seed = 1; seed < RANDOM_SCENES; seed++)
            if (worsts[seed] > worsts[slowest]) slowest = seed;
        all.worst = worsts[slowest];
        if (runs[slowest]++ == MOST_RERUNS) break;
        worsts[slowest] = lesser(worsts[slowest], timeRandomScene(slowest).worst);
    }
    report("600 random scenes", &all);
    printf("%d of them were exact throughout\n", whollyExact);
}

// With its script and its history, as the player runs it. Each of `times` becomes the least so far.
static Timing playDemo(const Demo *demo, double times[DEMO_TICKS]) {
    Error error;
    Scene scene;
    require(sceneLoadText(&scene, demo->name, demo->text, &error), &error);
    Timeline *timeline = timelineNew(&scene, &error);
    require(timeline, &error);
    Timing timing = {0};
    for (int tick = 0; tick < DEMO_TICKS; tick++) {
        clock_t start = clock();
        require(timelineStep(timeline, &error), &error);
        times[tick] = lesser(times[tick], millisecondsSince(start));
        tally(&timing, times[tick], timelineWorld(timeline));
    }
    timelineFree(timeline);
    return timing;
}

// One that comes near the limit is played again, so that no hiccup of the machine counts.
static bool timeDemo(const Demo *demo) {
    double times[DEMO_TICKS];
    for (int tick = 0; tick < DEMO_TICKS; tick++)
        times[tick] = INFINITY;
    Timing timing = playDemo(demo, times);
    if (timing.worst > DEMO_LIMIT_MS / 2.0) timing = playDemo(demo, times);
    report(demo->name, &timing);
    if (timing.worst <= DEMO_LIMIT_MS) return true;
    printf("%s is over the limit of %d ms\n", demo->name, DEMO_LIMIT_MS);
    return false;
}

static bool timeDemos(void) {
    bool held = true;
    for (size_t i = 0; i < DEMO_COUNT; i++)
        held &= timeDemo(&DEMOS[i]);
    return held;
}

static bool timeByName(const char *name) {
    if (strcmp(name, "demos") == 0) return timeDemos();
    if (demoFind(name)) return timeDemo(demoFind(name));
    if (strcmp(name, "stars") == 0)
        timeStars();
    else if (strcmp(name, "random") == 0)
        timeRandomScenes();
    else
        timeFile(name);
    return true;
}

int main(int argc, char **argv) {
    bool held = true;
    for (int i = 1; i < argc; i++)
        held &= timeByName(argv[i]);
    if (argc > 1) return !held;
    glob_t found;
    if (glob("tests/scenes/on-time/*.scene", 0, NULL, &found) != 0 ||
        glob("tests/bench/machines/*.scene", GLOB_APPEND, NULL, &found) != 0 ||
        glob("tests/bench/water/*.scene", GLOB_APPEND, NULL, &found) != 0)
        return 2;
    for (size_t i = 0; i < found.gl_pathc; i++)
        timeFile(found.gl_pathv[i]);
    globfree(&found);
    timeFile("tests/bench/mixed.scene");
    timeFile("tests/scenes/rigid/rod-cloth.scene");
    timeStars();
    timeRandomScenes();
    return !timeDemos();
}
