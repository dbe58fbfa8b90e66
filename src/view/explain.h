// The step that made the present frame, in words and numbers.
#ifndef PLUMMET_VIEW_EXPLAIN_H
#define PLUMMET_VIEW_EXPLAIN_H

#include "timeline/timeline.h"

// Adds plain text about one body; each line ends with a newline. Every number is one that the step
// really used, rounded to six digits.
bool explainStep(Text *text, Timeline *timeline, Id body, Error *error);

#endif
