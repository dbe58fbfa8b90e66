// Inputs that the player has yet to see. They are also collected in the middle of a long tick,
// which is given up for one that a person is waiting on.
#ifndef PLUMMET_TERM_INBOX_H
#define PLUMMET_TERM_INBOX_H

#include "base/interrupter.h"
#include "base/list.h"
#include "term/terminal.h"

// A turn is not interrupted before it has taken this long. It is processor time, so that keys that
// were typed ahead do the same on a busy machine.
#define INBOX_GRACE_SECONDS 0.025

// Zeroed, but for its terminal.
typedef struct Inbox {
    Terminal *terminal;
    LIST(Input) inputs;
    size_t taken;
    Input lastPress;
    double lastPressAt;
    size_t urgentCount; // the inputs up to here include one that is waited on
    double lookAt;      // when the terminal is next read during work
    double workBegan;   // in processor time
} Inbox;

// Ends a turn of the main loop, and begins the next: see terminalWait.
void inboxWait(Inbox *inbox, double until, int otherFile);
bool inboxTake(Inbox *inbox, Input *input);
Interrupter inboxInterrupter(Inbox *inbox);
void inboxFree(Inbox *inbox);

#endif
