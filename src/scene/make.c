#include "scene/make.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_PREVIEW = 5, NUMBER_ROOM = 10 };

Draft draftDefault(const Settings *settings, ThingKind kind) {
    Draft draft;
    memset(&draft, 0, sizeof draft);
    if (kind == THING_BALL || kind == THING_BOX) {
        draft.body = bodyDefault(settings, kind == THING_BALL ? SHAPE_BALL : SHAPE_BOX);
    } else if (kind == THING_WALL) {
        draft.wall.bounce = draft.wall.friction = UNSET;
    } else if (kind == THING_CANNON) {
        draft.cannon.ball = bodyDefault(settings, SHAPE_BALL);
        // Half the world's width a second, up and to the right.
        draft.cannon.speed = settings->width / 2 * settingsSecondsPerUnit(settings);
        draft.cannon.direction = 45;
        draft.cannon.preview = DEFAULT_PREVIEW;
    } else {
        draft.link.kind = kind == THING_SPRING ? LINK_SPRING : LINK_ROD;
        double seconds = settingsSecondsPerUnit(settings);
        draft.link.stiffness = kind == THING_SPRING ? 10 * seconds * seconds : 0; // 10 N/m
    }
    return draft;
}

static bool readName(const Reader *reader, ThingKind kind, Slice name, Slice rest, bool numbered) {
    static const char *const RESERVED[] = {"world", "view", "time", NULL};
    size_t longest = NAME_SIZE - 1 - NUMBER_ROOM * (size_t)(numbered + (kind == THING_CANNON));
    takeSpaces(&rest);
    if (sliceEmpty(name) || takeText(&rest, "=")) {
        return refuse(reader, name.start, "a %s needs a name first, as in \"%s a\"",
                      THING_WORDS[kind], THING_WORDS[kind]);
    }
    if (!sliceIsName(name)) {
        return refuse(reader, name.start,
                      "\"%s\" is no name: start with a letter, then use letters, digits, _ and -",
                      sliceWord(name).text);
    }
    if (sliceIndex(name, RESERVED) >= 0) {
        return refuse(reader, name.start, "the name \"%s\" is reserved", sliceWord(name).text);
    }
    if (sliceLength(name) <= longest) return true;
    return refuse(reader, name.start, "this name is longer than the limit of %zu bytes", longest);
}

static bool checkRequired(const Reader *reader, ThingKind kind, Slice name,
                          const Assignments *assignments) {
    static const char *const REQUIRED[THING_KIND_COUNT][5] = {
        [THING_WALL] = {"x1", "y1", "x2", "y2"},
        [THING_SPRING] = {"from", "to"},
        [THING_ROD] = {"from", "to"},
    };
    for (const char *const *key = REQUIRED[kind]; *key; key++) {
        if (assignmentsFind(assignments, *key)) continue;
        return refuse(reader, name.start, "%s %s needs %s=", THING_WORDS[kind],
                      sliceWord(name).text, *key);
    }
    return true;
}

// A name like snow3 is free only where the cannon snow has fired that shot already.
static bool checkUnique(const Reader *reader, const Target *target, const char *at) {
    const World *world = &reader->stage->world;
    Thing other;
    if (reader->rehearsal && reader->rehearsal->forgiving) return true;
    if (readerHas(reader, target->name, &other)) {
        return refuse(reader, at, "the name \"%s\" is already a %s's", target->name,
                      THING_WORDS[other.kind]);
    }
    const Cannon *cannon = cannonOfShot(reader->stage, target->name);
    const char *shot = target->name;
    if (cannon && !readerHas(reader, cannon->name, &other)) cannon = NULL;
    if (cannon && nameNumber(shot, cannon->name) <= cannon->fired) cannon = NULL;
    for (size_t i = 0; target->thing.kind == THING_CANNON && !cannon && i < world->bodies.count;
         i++) {
        shot = world->bodies.items[i].name;
        const Cannon *made = target->data;
        if (nameNumber(shot, target->name) > made->fired && readerHas(reader, shot, &other)) {
            cannon = made;
        }
    }
    if (!cannon) return true;
    return refuse(reader, at, "the name \"%s\" is needed for a shot of the cannon %s", shot,
                  cannon->name);
}

static bool addDraft(const Reader *reader, ThingKind kind, Draft *draft) {
    World *world = &reader->stage->world;
    switch (kind) {
    case THING_WALL: return worldAddWall(world, &draft->wall, reader->error);
    case THING_CANNON: return worldAddCannon(world, &draft->cannon, reader->error);
    case THING_SPRING:
    case THING_ROD: return worldAddLink(world, &draft->link, reader->error);
    default:
        draft->body.shot = cannonOfShot(reader->stage, draft->body.name) != NULL;
        return worldAddBody(world, &draft->body, reader->error);
    }
}

static bool makeOne(const Reader *reader, ThingKind kind, const char *name, const char *at,
                    const Assignments *assignments) {
    World *world = &reader->stage->world;
    Draft draft = draftDefault(&world->settings, kind);
    // Every kind of thing keeps its name in the same place.
    memcpy(draft.body.name, name, strlen(name) + 1);
    Target target = {{kind, world->lastId + 1}, name, &draft};
    if (!assignAll(reader, &target, assignments) || !checkUnique(reader, &target, at)) return false;
    if ((kind == THING_SPRING || kind == THING_ROD) && !assignmentsFind(assignments, "length")) {
        draft.link.length = linkSpan(&draft.link, world);
    }
    return addDraft(reader, kind, &draft) &&
           namesCatchUp(&reader->stage->names, world, reader->error);
}

static bool checkRoom(const Reader *reader, ThingKind kind, size_t more, const char *at) {
    const World *world = &reader->stage->world;
    bool body = kind == THING_BALL || kind == THING_BOX;
    size_t others = world->walls.count + world->links.count + world->cannons.count;
    size_t count = body ? world->bodies.count : others;
    // A rehearsal still holds what it has removed.
    if (reader->rehearsal)
        count -= count < reader->rehearsal->removals ? count : reader->rehearsal->removals;
    if (count + more <= reader->scene->maxBodies) return true;
    return refuse(reader, at, "too many %s: the limit is %zu",
                  body ? "bodies" : "walls, links and cannons", reader->scene->maxBodies);
}

static bool makeNumbered(const Reader *reader, ThingKind kind, Slice stem, size_t count,
                         const Assignments *shared, Overrides *overrides) {
    for (size_t number = 1; number <= count; number++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%.*s%zu", (int)sliceLength(stem), stem.start, number);
        Assignments own;
        own.count = shared->count;
        memcpy(own.items, shared->items, shared->count * sizeof *own.items);
        if (!overridesApply(reader, overrides, name, kind, &own)) return false;
        const char *ownCount = assignmentsFind(&own, "count")->value.start;
        if (ownCount != assignmentsFind(shared, "count")->value.start) {
            return refuse(reader, ownCount, "count belongs to %s as a whole", sliceWord(stem).text);
        }
        if (!makeOne(reader, kind, name, stem.start, &own)) return false;
    }
    return true;
}

bool makeThings(const Reader *reader, ThingKind kind, Slice rest, Overrides *overrides) {
    Slice name = takeWord(&rest);
    Word word = sliceWord(name);
    Assignments assignments;
    assignments.count = 0;
    if (!readName(reader, kind, name, rest, false) ||
        !assignmentsRead(reader, &assignments, kind, rest) ||
        !overridesApply(reader, overrides, word.text, kind, &assignments) ||
        !checkRequired(reader, kind, name, &assignments)) {
        return false;
    }
    const Assignment *count = assignmentsFind(&assignments, "count");
    if (!count) {
        return checkRoom(reader, kind, 1, name.start) &&
               makeOne(reader, kind, word.text, name.start, &assignments);
    }
    Amount amount;
    Target group = {.thing.kind = kind, .name = word.text};
    return readName(reader, kind, name, rest, true) &&
           readValue(reader, &group, count->property, count->value, &amount) &&
           checkRoom(reader, kind, (size_t)amount.low, count->value.start) &&
           makeNumbered(reader, kind, name, (size_t)amount.low, &assignments, overrides);
}
