// What a property needs beyond reading and writing a field.
#ifndef PLUMMET_SCENE_ROLES_H
#define PLUMMET_SCENE_ROLES_H

#include "scene/properties.h"

typedef enum Role {
    ROLE_FIELD,
    // These are set before the other keys of their line, which depend on them or override them.
    ROLE_UNITS,
    ROLE_RATE,
    ROLE_SCALE,
    ROLE_SEED,
    ROLE_EDGES,
    ROLE_DRIVE,
    ROLE_LAST_EARLY = ROLE_DRIVE,

    ROLE_DURATION,
    ROLE_COUNT,
    ROLE_COMPONENT, // of a velocity
    ROLE_SPEED,
    ROLE_DIRECTION,
    ROLE_THRUST,
    ROLE_COLOR,
    // These fall back on another property until they are set.
    ROLE_GRAVITY,
    ROLE_INTEGRATOR,
    ROLE_STATIC_FRICTION,
    ROLE_OF_BODY, // a wall's bounce or friction

    ROLE_ACCOUNT, // its offset is into Accounts
    ROLE_MOMENTUM,
    ROLE_HITS,
    ROLE_FRAME,
    ROLE_BODIES,
    ROLE_SPAN,
    ROLE_ELASTIC,
} Role;

// Numbers stay well inside a double, so that products of a few of them do too.
#define LARGEST 1e60
#define SMALLEST 1e-60

// A thing, with the struct that holds it. It need not be in the world yet.
typedef struct Target {
    Thing thing;
    const char *name;
    void *data; // a Body, Wall, Link or Cannon; the Stage for the world and the view
} Target;

// Like strchr, these drop the const.
Target targetOf(const Stage *stage, Thing thing);
void *targetField(const Target *target, const Property *property);
// A ball or box itself, or what a cannon fires.
Body *targetBody(const Target *target);

double targetValue(const Stage *stage, const Target *target, const Property *property);
Dimension targetDimension(const Target *target, const Property *property);
void targetWrite(const Stage *stage, const Target *target, const Property *property, int digits,
                 Text *text);

uint16_t propertyRow(const Property *property);
double linkSpan(const Link *link, const World *world);

#endif
