// Runs each course on each engine, and prints its speed beside how right it stayed.
#include <stdio.h>
#include <time.h>

#include "race.h"

enum { TICKS = 200, HEATS = 3 };

typedef struct Result {
    double milliseconds; // of CPU time a tick
    double overlap;      // the worst at the end, as a share of the radius
    double drift;        // of the kinetic energy, as a share of it
    double fastest;
    size_t bytes;
} Result;

static int byX(const void *left, const void *right) {
    double a = ((const Ball *)left)->position.x;
    double b = ((const Ball *)right)->position.x;
    return (a > b) - (a < b);
}

// Sorts the balls.
static double worstOverlap(const Course *course, Ball *balls) {
    qsort(balls, course->count, sizeof(Ball), byX);
    double worst = 0;
    for (size_t i = 0; i < course->count; i++) {
        Vec at = balls[i].position;
        double clear =
            lesser(lesser(at.x, course->width - at.x), lesser(at.y, course->height - at.y));
        worst = greater(worst, BALL_RADIUS - clear);
        for (size_t j = i + 1; j < course->count && balls[j].position.x < at.x + 2 * BALL_RADIUS;
             j++)
            worst = greater(worst, 2 * BALL_RADIUS - vecLength(vecSub(balls[j].position, at)));
    }
    return worst / BALL_RADIUS;
}

static Result race(const Runner *runner, const Course *course, int ticks) {
    void *run = runner->start(course);
    clock_t start = clock();
    for (int i = 0; i < ticks; i++)
        runner->tick(run);
    Result result = {.milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / ticks};
    Ball *balls = allocated(calloc(course->count, sizeof(Ball)));
    double before = 0;
    double after = 0;
    for (size_t i = 0; i < course->count; i++) {
        balls[i] = runner->ball(run, i);
        before += vecDot(course->balls[i].velocity, course->balls[i].velocity);
        after += vecDot(balls[i].velocity, balls[i].velocity);
        result.fastest = greater(result.fastest, vecLength(balls[i].velocity));
    }
    result.drift = course->gravity == 0 ? after / before - 1 : 0;
    result.overlap = worstOverlap(course, balls);
    if (runner->bytes) result.bytes = runner->bytes(run) / course->count;
    free(balls);
    runner->end(run);
    return result;
}

static void report(const char *title, const Runner *runner, const Course *course, Result result,
                   double ours) {
    printf("%-22s %6zu %-8s %8.3f ms a tick  overlap %5.1f%%", title, course->count, runner->name,
           result.milliseconds, 100 * result.overlap);
    if (course->gravity == 0)
        printf("  energy drift %8.1e", result.drift);
    else
        printf("  fastest %7.1e m/s ", result.fastest);
    if (ours > 0) printf("  %4.1f times ours", result.milliseconds / ours);
    if (result.bytes > 0) printf("  %zu bytes a body", result.bytes);
    printf("\n");
    fflush(stdout);
}

// The engines take turns and each keeps its best heat, so a busy spell favours none of them.
static void raceAll(const char *title, Course course) {
    const Runner *runners[] = {&PLUMMET_RUNNER, &BOX2D_RUNNER, &CHIPMUNK_RUNNER};
    Result best[COUNT_OF(runners)] = {0};
    for (int heat = 0; heat < HEATS; heat++) {
        for (size_t i = 0; i < COUNT_OF(runners); i++) {
            if (!runners[i]->start) continue;
            Result result = race(runners[i], &course, TICKS);
            if (heat == 0 || result.milliseconds < best[i].milliseconds) best[i] = result;
        }
    }
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        if (runners[i]->start)
            report(title, runners[i], &course, best[i], i == 0 ? 0 : best[0].milliseconds);
    free(course.balls);
}

static void raceAlone(const char *title, Course course, int ticks) {
    report(title, &PLUMMET_RUNNER, &course, race(&PLUMMET_RUNNER, &course, ticks), 0);
    free(course.balls);
}

int main(int argc, char **argv) {
    static const size_t COUNTS[] = {1000, 10000};
    for (int i = 0; i < (argc > 1 ? argc - 1 : (int)COUNT_OF(COUNTS)); i++) {
        size_t count = argc > 1 ? strtoul(argv[i + 1], NULL, 10) : COUNTS[i];
        if (count < 100) {
            fputs("race: a course takes at least 100 balls\n", stderr);
            return 2;
        }
        raceAll("pile", coursePile(count, 0.1));
        raceAll("gas", courseGas(count));
    }
    raceAlone("pile, 20 s", coursePile(1000, 0.1), 2 * TICKS);
    raceAlone("pile, bounce 0.9, 20 s", coursePile(1000, 0.9), 2 * TICKS);
    // The last ball starts so high that it arrives at 100 m/s once the rest have settled.
    Course shot = coursePile(1000, 0.1);
    shot.height = 1000;
    shot.balls[shot.count - 1] =
        (Ball){{shot.width / 2, 20 + 100 * 100 / (2 * shot.gravity)}, {0, 0}};
    raceAlone("pile, shot, 30 s", shot, 3 * TICKS);
    return 0;
}
