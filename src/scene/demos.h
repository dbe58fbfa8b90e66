// The scenes in demos/, embedded at build time in the gallery's order.
#ifndef PLUMMET_SCENE_DEMOS_H
#define PLUMMET_SCENE_DEMOS_H

#include <stddef.h>

typedef struct Demo {
    const char *name;
    const char *group; // its heading in the gallery
    const char *text;  // has a terminator after `length` bytes
    size_t length;
} Demo;

extern const Demo DEMOS[];
extern const size_t DEMO_COUNT;

// NULL where no demo has that name.
const Demo *demoFind(const char *name);

#endif
