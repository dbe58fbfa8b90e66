#include "scene/names.h"

#include "core/ascii.h"

// So few things are found faster by looking at each.
enum { UNINDEXED_LIMIT = 8 };

uint64_t nameHash(const char *name) {
    uint64_t hash = 0xCBF29CE484222325; // FNV-1a
    for (; *name; name++) {
        hash = (hash ^ asciiLower(*name)) * 0x100000001B3;
    }
    return hash ^ hash >> 32;
}

// The slot that holds the name, or else one where it can go: a removed namesake's, or a free one.
static NameSlot *slotFor(const Names *names, const World *world, const char *name, uint32_t hash) {
    NameSlot *vacated = NULL;
    for (size_t i = hash;; i++) {
        NameSlot *slot = &names->slots[i & (names->capacity - 1)];
        if (slot->id == ID_NONE) return vacated ? vacated : slot;
        if (slot->hash != hash) continue;
        const char *held = worldName(world, slot->id);
        if (namesMatch(held, name)) return slot;
        if (!*held) vacated = slot;
    }
}

static Id firstUnindexed(const Names *names) {
    return names->lastId < ID_FIRST_THING ? ID_FIRST_THING : names->lastId + 1;
}

Id namesFind(const Names *names, const World *world, const char *name) {
    if (!*name) return ID_NONE;
    for (Id id = world->lastId; id >= firstUnindexed(names); id--) {
        if (namesMatch(worldName(world, id), name)) return id;
    }
    Id id = names->slots ? slotFor(names, world, name, (uint32_t)nameHash(name))->id : ID_NONE;
    return *worldName(world, id) ? id : ID_NONE;
}

static bool makeRoom(Names *names, size_t count) {
    size_t capacity = names->capacity ? names->capacity : 32;
    while (count * 4 > capacity * 3) {
        capacity *= 2;
    }
    if (capacity == names->capacity) return true;
    NameSlot *slots = calloc(capacity, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < names->capacity; i++) {
        if (names->slots[i].id == ID_NONE) continue;
        size_t place = names->slots[i].hash;
        while (slots[place & (capacity - 1)].id != ID_NONE) {
            place++;
        }
        slots[place & (capacity - 1)] = names->slots[i];
    }
    free(names->slots);
    names->slots = slots;
    names->capacity = capacity;
    return true;
}

bool namesCatchUp(Names *names, const World *world, Error *error) {
    if (world->lastId < firstUnindexed(names) + UNINDEXED_LIMIT) return true;
    for (Id id = firstUnindexed(names); id <= world->lastId; names->lastId = id++) {
        const char *name = worldName(world, id);
        if (!*name) continue;
        if (!makeRoom(names, names->count + 1)) return errorOutOfMemory(error);
        uint32_t hash = (uint32_t)nameHash(name);
        NameSlot *slot = slotFor(names, world, name, hash);
        names->count += slot->id == ID_NONE;
        *slot = (NameSlot){hash, id};
    }
    return true;
}

void namesFree(Names *names) {
    free(names->slots);
    *names = (Names){0};
}
