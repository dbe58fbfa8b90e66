// How a snapshot differs from the one that was saved, for a person to read.
#ifndef PLUMMET_CHECK_DIFF_H
#define PLUMMET_CHECK_DIFF_H

#include "check/snapshot.h"

// The two do not match. `saved` is NULL where there is none.
void diffWrite(Text *text, const Snapshot *saved, const Snapshot *taken);

#endif
