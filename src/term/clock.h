// Times in seconds, and waiting for one.
#ifndef PLUMMET_TERM_CLOCK_H
#define PLUMMET_TERM_CLOCK_H

#include <poll.h>

double clockNow(void); // steady
double clockProcessorTime(void);

// poll() until a time on the steady clock, which may be INFINITY. Safe in a signal handler.
int clockPoll(struct pollfd *files, nfds_t count, double until);

#endif
