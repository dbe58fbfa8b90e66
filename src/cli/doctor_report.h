// What `plummet doctor` has found, and the remedy for what is missing.
#ifndef PLUMMET_CLI_DOCTOR_REPORT_H
#define PLUMMET_CLI_DOCTOR_REPORT_H

#include "term/terminal.h"

typedef enum Health { HEALTH_WAITING, HEALTH_GOOD, HEALTH_WANTING } Health;

typedef struct Finding {
    const char *subject;
    Health health;
    char found[96];
    const char *remedy; // may be NULL
} Finding;

enum { FINDING_COUNT = 6 };

typedef struct Evidence {
    TerminalFacts facts;
    bool waitedEnough; // an answer that has not come by now will not
    bool sawMouse;
} Evidence;

void doctorExamine(const Evidence *evidence, Finding findings[FINDING_COUNT]);

#endif
