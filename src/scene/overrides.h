// --set flags and `set` statements: they count as if the scene's own lines had been written so.
#ifndef PLUMMET_SCENE_OVERRIDES_H
#define PLUMMET_SCENE_OVERRIDES_H

#include "scene/assign.h"

typedef struct Override {
    uint64_t hash; // of the name
    Slice name, key, value;
    bool used;
} Override;

typedef LIST(Override) Overrides;

bool overridesRead(const Reader *reader, Overrides *overrides, Slice pairs);
// Call it between the last read and the first use.
void overridesSort(Overrides *overrides);
// Lays those that name a thing over its assignments. `overrides` may be NULL.
bool overridesApply(const Reader *reader, Overrides *overrides, const char *name, ThingKind kind,
                    Assignments *assignments);
// Refuses the first that named nothing.
bool overridesCheckUsed(const Reader *reader, const Overrides *overrides);

#endif
