// Holds the program to a share of one processor, by telling it when to rest.
#ifndef PLUMMET_TERM_RATION_H
#define PLUMMET_TERM_RATION_H

typedef struct Ration {
    double share;  // of a processor, above 0
    double credit; // processor seconds in hand; negative when overdrawn
    double time, used;
} Ration;

// `used` is the processor time spent so far.
Ration rationStart(double share, double now, double used);
// The time until which the program must rest; `now` or earlier if it need not.
double rationRestUntil(Ration *ration, double now, double used);

#endif
