// The live program on a local terminal: how soon it draws, and what it costs while it plays.
#include "../terminal/fixture.h"
#include "../terminal/measuring.h"

enum { STARTS = 21, PLAY_SECONDS = 10 };

static void firstFrame(void) {
    Timings starts = {0};
    for (int i = 0; i < STARTS; i++) {
        double began = clockNow();
        Console *console = consoleOpen("exec \"$PLUMMET\" bounce");
        AWAIT(console, consoleFrame(console) >= 0);
        timingsAdd(&starts, clockNow() - began);
        consolesClose();
    }
    printf("first frame, sh's start included: median %.1f ms, worst %.1f ms (goal 20)\n",
           timingsAt(&starts, 0.5) * 1000, timingsAt(&starts, 1) * 1000);
}

static void cost(const char *demo) {
    Console *console = consoleOpen("exec \"$PLUMMET\" %s", demo);
    AWAIT(console, consoleFrame(console) >= 0);
    double began = clockNow();
    double used = processSeconds(console->child);
    for (int turn = 0; clockNow() < began + PLAY_SECONDS; turn++) {
        keepInMotion(console, demo, turn);
        consolesRunFor(TURN_SECONDS);
    }
    double share = (processSeconds(console->child) - used) / (clockNow() - began);
    printf("%-13s %.2f%% of a core (goal 1), %.1f MB resident at most (goal 5)\n", demo,
           share * 100, processFigure(console->child, "status", "VmHWM:") / 1024);
    consolesClose();
}

int main(void) {
    if (fixtureSetUp(NULL) != 0) return 1;
    firstFrame();
    for (int i = 0; i < CLASSIC_COUNT; i++)
        cost(CLASSICS[i]);
    return fixtureTearDown(NULL);
}
