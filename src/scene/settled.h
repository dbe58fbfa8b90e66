// The `settled` line of a saved scene. A heap is held by forces that its places alone do not give,
// and may shift as they are found anew. So one that was saved asleep opens asleep, unless anything
// in the scene has been changed.
#ifndef PLUMMET_SCENE_SETTLED_H
#define PLUMMET_SCENE_SETTLED_H

#include "scene/reader.h"

bool settledHasHeap(const World *world);
// `opened` is the world that its saved text gives.
void settledWrite(const World *world, const World *opened, Text *text);
// Once the stage is set.
bool settledRead(const Reader *reader, Slice operands);

#endif
