// Everything that statements and actions can change.
#ifndef PLUMMET_SCENE_STAGE_H
#define PLUMMET_SCENE_STAGE_H

#include "scene/look.h"
#include "scene/names.h"

// A value that was written with a unit. It is read again when the rate changes, and saved as typed.
typedef struct Spelling {
    Id id;             // ID_NONE for the world
    uint32_t property; // its row in PROPERTIES
    uint32_t offset;   // where the value starts in the scene's text
} Spelling;

typedef struct Stage {
    World world;
    Look look;
    double duration; // frames that a headless run waits for an event
    double pace;     // the rate that the script's frames count in; only a fork's own rate differs
    LIST(Spelling) spellings; // in the order of id, then property
    Names names;
} Stage;

void stageFree(Stage *stage);
// `to` is zeroed or a stage. After a failure it can only be freed or copied to.
bool stageCopy(Stage *to, const Stage *from, Error *error);
size_t stageBytes(const Stage *stage);

#endif
