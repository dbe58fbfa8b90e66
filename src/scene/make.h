// The statements that make things: ball, box, wall, spring, rod and cannon.
#ifndef PLUMMET_SCENE_MAKE_H
#define PLUMMET_SCENE_MAKE_H

#include "scene/overrides.h"

// Any thing, before it is put in a world.
typedef union Draft {
    Body body;
    Wall wall;
    Link link;
    Cannon cannon;
} Draft;

Draft draftDefault(const Settings *settings, ThingKind kind);

// `rest` is what follows the statement's word. `overrides` may be NULL.
bool makeThings(const Reader *reader, ThingKind kind, Slice rest, Overrides *overrides);

#endif
