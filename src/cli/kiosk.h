// Playing on someone else's machine: a shelf of scenes, and limits that the kernel enforces.
#ifndef PLUMMET_CLI_KIOSK_H
#define PLUMMET_CLI_KIOSK_H

#include "cli/options.h"
#include "player/player.h"
#include "term/session.h"

enum { KIOSK_BODIES = 2000 };

// Zeroed, it is no kiosk.
typedef struct Kiosk {
    bool open;
    SessionLimits limits;
    int64_t megabytes;
    LIST(PlayerScene) shelf;
} Kiosk;

// Reads the kiosk's flags, and all of its scenes: no file can be opened later.
bool kioskPrepare(Kiosk *kiosk, const Arguments *arguments, Error *error);
// From here on the process cannot open a file, start a program or outgrow its memory.
bool kioskLock(const Kiosk *kiosk, Error *error);
void kioskFree(Kiosk *kiosk);

#endif
