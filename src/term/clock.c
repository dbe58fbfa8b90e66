#include "term/clock.h"

#include <limits.h>
#include <time.h>

static double secondsOn(clockid_t clock) {
    struct timespec time = {0};
    (void)clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double clockNow(void) {
    return secondsOn(CLOCK_MONOTONIC);
}

double clockProcessorTime(void) {
    return secondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

int clockPoll(struct pollfd *files, nfds_t count, double until) {
    double milliseconds = (until - clockNow()) * 1000;
    if (milliseconds <= 0) return poll(files, count, 0);
    // Rounded up: waking early would mean waking twice.
    return poll(files, count, milliseconds < INT_MAX - 1 ? (int)milliseconds + 1 : -1);
}
