#include "scene/assign.h"

#include <string.h>

#include "scene/sources.h"

bool assignmentsAdd(const Reader *reader, Assignments *assignments, ThingKind kind, Slice key,
                    Slice value, bool overriding) {
    const Property *property;
    if (!readProperty(reader, kind, key, &property)) return false;
    if (property->access == ACCESS_MEASURED) {
        return refuse(reader, key.start, "%s is measured, so it cannot be set", property->name);
    }
    size_t place = 0;
    while (place < assignments->count && assignments->items[place].property != property) {
        place++;
    }
    if (place < assignments->count && !overriding) {
        return refuse(reader, key.start, "%s is given twice", property->name);
    }
    assignments->items[place] = (Assignment){property, value, overriding};
    assignments->count += place == assignments->count;
    return true;
}

bool assignmentsRead(const Reader *reader, Assignments *assignments, ThingKind kind, Slice pairs) {
    for (Pair pair; takePair(&pairs, &pair);) {
        if (!readPair(reader, &pair, false) ||
            !assignmentsAdd(reader, assignments, kind, pair.key, pair.value, false)) {
            return false;
        }
    }
    return true;
}

const Assignment *assignmentsFind(const Assignments *assignments, const char *key) {
    for (size_t i = 0; i < assignments->count; i++) {
        if (!strcmp(assignments->items[i].property->name, key)) return &assignments->items[i];
    }
    return NULL;
}

static void unspell(const Reader *reader, const Target *target, const char *key) {
    if (reader->stage->spellings.count == 0) return;
    stageUnspell(reader->stage, target->thing.id,
                 propertyRow(propertyFind(target->thing.kind, key)));
}

// Reads a number, and remembers its text if it has a unit.
static bool readSpelt(const Reader *reader, const Target *target, const Assignment *assignment,
                      double *value) {
    Amount amount;
    if (!readValue(reader, target, assignment->property, assignment->value, &amount)) return false;
    *value = amount.low;
    if (!reader->scene || reader->rehearsal) return true;
    uint16_t row = propertyRow(assignment->property);
    if (!amount.united) {
        stageUnspell(reader->stage, target->thing.id, row);
        return true;
    }
    Spelling spelling = {target->thing.id, sceneOffset(reader->scene, assignment->value.start),
                         (uint16_t)sliceLength(assignment->value), row};
    return stageSpell(reader->stage, spelling, reader->error);
}

// A value that is still as written is read again, so that it has the same bits as in a scene
// written with the new rate. One that has changed since, such as a velocity, is scaled.
static void respell(const Reader *reader, const Spelling *spelling, double oldRate) {
    const Property *property = &PROPERTIES[spelling->property];
    Thing thing = {propertyBelongs(property, THING_VIEW) ? THING_VIEW : THING_WORLD, ID_NONE};
    if (spelling->id && !thingWithId(&reader->stage->world, spelling->id, &thing)) return;
    Target target = targetOf(reader->stage, thing);
    Slice text = spellingText(reader->scene, spelling);
    Dimension dimension = targetDimension(&target, property);
    Settings *settings = &reader->stage->world.settings;
    double newRate = settings->rate;
    Error unread;
    Reader quiet = {.stage = reader->stage, .quiet = true, .error = &unread};
    Amount before;
    Amount after;

    settings->rate = oldRate;
    bool known = readValue(&quiet, &target, property, text, &before);
    double oldUnit = known ? unitConvert(&before.unit, dimension, settings, 1) : 1;
    settings->rate = newRate;
    double factor = known ? unitConvert(&before.unit, dimension, settings, 1) / oldUnit : 1;
    if (factor == 1) return;
    if (property->role == ROLE_SPEED) {
        targetBody(&target)->velocity = vecScale(targetBody(&target)->velocity, factor);
        return;
    }
    double *field = targetField(&target, property);
    bool asWritten = *field == before.low && readValue(&quiet, &target, property, text, &after);
    *field = asWritten ? after.low : clamped(*field * factor, property->low, property->high);
}

static bool assignAuto(const Reader *reader, const Target *target, const Assignment *assignment) {
    int role = assignment->property->role;
    bool fallsBack = role == ROLE_GRAVITY || role == ROLE_STATIC_FRICTION || role == ROLE_OF_BODY;
    if (!fallsBack || !sliceIs(assignment->value, "auto")) return false;
    *(double *)targetField(target, assignment->property) = role == ROLE_GRAVITY ? 0 : UNSET;
    if (role == ROLE_GRAVITY) targetBody(target)->ownGravity = false;
    unspell(reader, target, assignment->property->name);
    return true;
}

static bool assignDrive(const Reader *reader, const Target *target, const Assignment *assignment) {
    int drive;
    if (!readChoice(reader, assignment->property, assignment->value, &drive)) return false;
    bodyChooseDrive(targetBody(target), &reader->stage->world.settings, (Drive)drive);
    unspell(reader, target, "thrust");
    unspell(reader, target, "top-speed");
    return true;
}

static bool assign(const Reader *reader, const Target *target, const Assignment *assignment) {
    const Property *property = assignment->property;
    Stage *stage = reader->stage;
    Settings *settings = &stage->world.settings;
    double oldRate = settings->rate;
    if (property->role == ROLE_DRIVE) return assignDrive(reader, target, assignment);
    if (assignAuto(reader, target, assignment)) return true;
    if (property->kind == VALUE_NUMBER
            ? !readSpelt(reader, target, assignment, targetField(target, property))
            : !readField(reader, target, property, assignment->value)) {
        return false;
    }
    switch (property->role) {
    case ROLE_UNITS: *settings = settingsDefault(settings->units); break;
    case ROLE_RATE:
        stage->pace = settings->rate;
        for (size_t i = 0; i < stage->spellings.count && settings->rate != oldRate; i++) {
            respell(reader, &stage->spellings.items[i], oldRate);
        }
        break;
    case ROLE_EDGES: memset(settings->edges, settings->edges[SIDE_LEFT], SIDE_COUNT); break;
    case ROLE_COMPONENT: unspell(reader, target, "speed"); break;
    case ROLE_GRAVITY: targetBody(target)->ownGravity = true; break;
    default: break;
    }
    return true;
}

// Either may be NULL, and then stays as it is.
static bool assignPolar(const Reader *reader, const Target *target, const Assignment *speed,
                        const Assignment *direction) {
    const Settings *settings = &reader->stage->world.settings;
    Vec *velocity = &targetBody(target)->velocity;
    double size = vecLength(*velocity);
    double degrees = settingsDegrees(settings, *velocity);
    if (speed && !readSpelt(reader, target, speed, &size)) return false;
    if (direction && !readSpelt(reader, target, direction, &degrees)) return false;
    // Adding zero turns -0 into 0.
    *velocity = vecAddScaled((Vec){0, 0}, settingsDirection(settings, degrees), size);
    unspell(reader, target, "vx");
    unspell(reader, target, "vy");
    return true;
}

// The statement's way of giving a velocity comes first, then the way that overrides it.
static bool assignVelocity(const Reader *reader, const Target *target, const Assignments *all) {
    const Assignment *speed = assignmentsFind(all, "speed");
    const Assignment *direction = assignmentsFind(all, "direction");
    const Assignment *components[] = {assignmentsFind(all, "vx"), assignmentsFind(all, "vy")};
    const Assignment *polar = speed && !speed->overriding ? speed : direction;
    if (!polar) polar = speed;
    for (int overriding = 0; overriding <= 1; overriding++) {
        bool polarNow = polar && polar->overriding == overriding;
        if (polarNow && !assignPolar(reader, target, speed, direction)) return false;
        for (size_t i = 0; i < COUNT_OF(components); i++) {
            if (!components[i] || components[i]->overriding != overriding) continue;
            if (polarNow) {
                return refuse(reader, polar->value.start,
                              "give a velocity as vx and vy, or as speed and direction, not both");
            }
            if (!assign(reader, target, components[i])) return false;
        }
    }
    return true;
}

static bool assignInOrder(const Reader *reader, const Target *target,
                          const Assignments *assignments) {
    const Assignment *end = assignments->items + assignments->count;
    for (int role = ROLE_FIELD + 1; role <= ROLE_LAST_EARLY; role++) {
        for (const Assignment *each = assignments->items; each < end; each++) {
            if (each->property->role == role && !assign(reader, target, each)) return false;
        }
    }
    bool moves = false;
    for (const Assignment *each = assignments->items; each < end; each++) {
        int role = each->property->role;
        if (role == ROLE_COMPONENT || role == ROLE_SPEED || role == ROLE_DIRECTION) {
            moves = true;
        } else if (role == ROLE_FIELD || (role > ROLE_LAST_EARLY && role != ROLE_COUNT)) {
            if (!assign(reader, target, each)) return false;
        }
    }
    return !moves || assignVelocity(reader, target, assignments);
}

bool assignAll(const Reader *reader, const Target *target, const Assignments *assignments) {
    if (target->thing.kind != THING_SPRING && target->thing.kind != THING_ROD) {
        return assignInOrder(reader, target, assignments);
    }
    // The engine must never see a link from a body to itself, even after a line that was let off.
    Link *link = target->data;
    Link before = *link;
    bool assigned = assignInOrder(reader, target, assignments);
    if (assigned && link->from != link->to) return true;
    *link = before;
    return assigned &&
           refuse(reader, assignments->items[0].value.start, "from and to must be two bodies");
}
