// The results of a test run: for a person, as TAP, and as JUnit XML. None has a time or a date.
#ifndef PLUMMET_CHECK_REPORT_H
#define PLUMMET_CHECK_REPORT_H

#include "check/trial.h"

typedef LIST(Trial) Trials;

size_t trialsCount(const Trials *trials, Result result);

void reportOutcome(Text *text, const Outcome *outcome);
// Leaves out what is broken, which belongs on standard error.
void reportTrial(Text *text, const Trial *trial);
// The obsolete snapshots, and a last line of counts.
void reportSummary(Text *text, const Trials *trials);

void reportTap(Text *text, const Trials *trials);
void reportJunit(Text *text, const Trials *trials);

#endif
