// Giving one thing the keys that a line names.
#ifndef PLUMMET_SCENE_ASSIGN_H
#define PLUMMET_SCENE_ASSIGN_H

#include "scene/values.h"

// More than any kind of thing has keys.
enum { MAX_ASSIGNMENTS = 48 };

typedef struct Assignment {
    const Property *property;
    Slice value;
    bool overriding; // it comes from a --set or a `set` statement
} Assignment;

// Start from {.count = 0}.
typedef struct Assignments {
    size_t count;
    Assignment items[MAX_ASSIGNMENTS];
} Assignments;

// A key that is there already is refused, unless this one is overriding.
bool assignmentsAdd(const Reader *reader, Assignments *assignments, ThingKind kind, Slice key,
                    Slice value, bool overriding);
// Adds each KEY=VALUE of a statement.
bool assignmentsRead(const Reader *reader, Assignments *assignments, ThingKind kind, Slice pairs);
const Assignment *assignmentsFind(const Assignments *assignments, const char *key);

// The order in which the keys were written makes no difference.
bool assignAll(const Reader *reader, const Target *target, const Assignments *assignments);

#endif
