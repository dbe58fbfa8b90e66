// Bodies that are welded in a long line make a beam. Its welds bear the load times a lever of many
// links, and their give adds up along it, so they need far more weight than other rows.
#ifndef PLUMMET_CORE_CROWD_BEAMS_H
#define PLUMMET_CORE_CROWD_BEAMS_H

#include "core/solve/crowd/linkage.h"

// Sets each row's `leverage`, once the rows have been read. False when memory runs out.
bool beamsFind(Linkage *linkage);

#endif
