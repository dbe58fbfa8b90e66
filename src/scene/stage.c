#include "scene/stage.h"

#include <string.h>

enum { DEFAULT_DURATION_SECONDS = 60 };

void stageFree(Stage *stage) {
    worldFree(&stage->world);
    listFree(&stage->spellings);
    namesFree(&stage->names);
    *stage = (Stage){0};
}

bool stageCopy(Stage *to, const Stage *from, Error *error) {
    namesFree(&to->names);
    to->look = from->look;
    to->duration = from->duration;
    to->pace = from->pace;
    if (!listCopy(&to->spellings, &from->spellings)) return errorOutOfMemory(error);
    return worldCopy(&to->world, &from->world, error);
}

size_t stageBytes(const Stage *stage) {
    return sizeof *stage + worldBytes(&stage->world) + listBytes(&stage->spellings) +
           stage->names.capacity * sizeof *stage->names.slots;
}

double stageDuration(const Stage *stage) {
    if (stage->duration != UNSET) return stage->duration;
    return DEFAULT_DURATION_SECONDS * stage->world.settings.rate;
}

// Where the spelling is, or would go.
static size_t placeOf(const Stage *stage, Id id, uint32_t property) {
    size_t low = 0;
    size_t high = stage->spellings.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const Spelling *spelling = &stage->spellings.items[middle];
        if (spelling->id < id || (spelling->id == id && spelling->property < property)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Spelling *stageSpelling(const Stage *stage, Id id, uint32_t property) {
    size_t place = placeOf(stage, id, property);
    if (place == stage->spellings.count) return NULL;
    const Spelling *spelling = &stage->spellings.items[place];
    return spelling->id == id && spelling->property == property ? spelling : NULL;
}

bool stageSpell(Stage *stage, Spelling spelling, Error *error) {
    size_t place = placeOf(stage, spelling.id, spelling.property);
    if (!stageSpelling(stage, spelling.id, spelling.property)) {
        size_t later = stage->spellings.count - place;
        if (!listPush(&stage->spellings, spelling)) return errorOutOfMemory(error);
        Spelling *gap = &stage->spellings.items[place];
        memmove(gap + 1, gap, later * sizeof *gap);
    }
    stage->spellings.items[place] = spelling;
    return true;
}

void stageUnspell(Stage *stage, Id id, uint32_t property) {
    const Spelling *spelling = stageSpelling(stage, id, property);
    if (spelling) listRemove(&stage->spellings, (size_t)(spelling - stage->spellings.items));
}
