// Writing one thing as a statement.
#include <string.h>

#include "scene/make.h"
#include "scene/writer.h"

enum { TYPED_DIGITS = 12 };

// The text with its unit, if it still means what the thing has; `value` gets that meaning.
static Slice spelt(const Scene *scene, const Stage *stage, const Target *target,
                   const Property *property, double *value) {
    const Spelling *spelling = stageSpelling(stage, target->thing.id, propertyRow(property));
    Error unread;
    Reader reader = {.stage = (Stage *)stage, .quiet = true, .error = &unread};
    Amount amount;
    if (!spelling ||
        !readValue(&reader, target, property, spellingText(scene, spelling), &amount)) {
        return (Slice){0};
    }
    *value = amount.low;
    return spellingText(scene, spelling);
}

// A velocity is written as speed and direction where short ones give exactly the same bits.
static bool writePolar(const Scene *scene, const Stage *stage, const Target *target, Text *text) {
    static const char *const KEYS[] = {"speed", "direction"};
    Vec velocity = targetBody(target)->velocity;
    bool worthIt = velocity.x != 0 && velocity.y != 0;
    double values[COUNT_OF(KEYS)] = {0};
    Word words[COUNT_OF(KEYS)];
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const Property *property = propertyFind(target->thing.kind, KEYS[i]);
        Number rounded = numberShort(targetValue(stage, target, property), TYPED_DIGITS);
        Slice typed = spelt(scene, stage, target, property, &values[i]);
        worthIt |= !sliceEmpty(typed);
        if (sliceEmpty(typed) || sliceLength(typed) >= sizeof words[i].text) {
            Error unread;
            Reader reader = {.quiet = true, .error = &unread};
            typed = sliceOf(rounded.text);
            if (!readNumber(&reader, KEYS[i], typed, DIMENSION_NONE, &values[i])) return false;
        }
        words[i] = sliceWord(typed);
    }
    Vec again = vecScale(settingsDirection(&stage->world.settings, values[1]), values[0]);
    if (!worthIt || again.x != velocity.x || again.y != velocity.y) return false;
    textPrintf(text, " speed=%s direction=%s", words[0].text, words[1].text);
    return true;
}

static bool isAlwaysWritten(ThingKind kind, const Property *property) {
    static const char *const KEYS[] = {
        "x",  "y",    "radius", "width",  "height",    "x1",    "y1",        "x2",
        "y2", "from", "to",     "length", "stiffness", "speed", "direction", NULL};
    return kind < THING_WORLD ? wordIndex(property->name, KEYS) >= 0 : property->role == ROLE_UNITS;
}

static bool isDefault(const Target *target, const Target *plain, const Property *property) {
    static const size_t SIZES[] = {
        [VALUE_WHOLE] = sizeof(uint32_t),
        [VALUE_SEED] = sizeof(uint64_t),
        [VALUE_FLAG] = sizeof(bool),
        [VALUE_CHOICE] = 1,
        [VALUE_BODY] = sizeof(Id),
        [VALUE_SIZE] = sizeof(ScreenSize),
        [VALUE_NAME] = 1,
        [VALUE_QUANTITIES] = 1, // empty by default
    };
    const void *field = targetField(target, property);
    const void *usual = targetField(plain, property);
    if (property->role == ROLE_GRAVITY) return !targetBody(target)->ownGravity;
    if (property->role == ROLE_DRIVE) return targetBody(target)->drive == DRIVE_NONE;
    if (property->kind == VALUE_NUMBER) return *(const double *)field == *(const double *)usual;
    return memcmp(field, usual, SIZES[property->kind]) == 0;
}

static void writeKey(const Scene *scene, const Stage *stage, const Target *target,
                     const Target *plain, const Property *property, Text *text) {
    double meant = NAN;
    Slice typed = spelt(scene, stage, target, property, &meant);
    if (meant == targetValue(stage, target, property)) {
        textPrintf(text, " %s=%.*s", property->name, (int)sliceLength(typed), typed.start);
    } else if (isAlwaysWritten(target->thing.kind, property) ||
               !isDefault(target, plain, property)) {
        textPrintf(text, " %s=", property->name);
        targetWrite(stage, target, property, 0, text);
    }
}

// Four equal edges are written as one.
static void writeEdges(const Settings *settings, Settings *plain, Text *text) {
    for (int side = 1; side < SIDE_COUNT; side++) {
        if (settings->edges[side] != settings->edges[0]) return;
    }
    if (settings->edges[0] != plain->edges[0])
        textPrintf(text, " edges=%s", EDGE_WORDS[settings->edges[0]]);
    memcpy(plain->edges, settings->edges, sizeof plain->edges);
}

void thingWrite(const Scene *scene, const Stage *stage, Thing thing, Text *text) {
    const Settings *settings = &stage->world.settings;
    Target target = targetOf(stage, thing);
    Stage plainStage = stageDefault(settings->units);
    Draft draft = draftDefault(settings, thing.kind);
    Target plain = {thing, target.name, thing.id ? (void *)&draft : &plainStage};
    if (propertyFind(thing.kind, "drive")) {
        bodyChooseDrive(targetBody(&plain), settings, targetBody(&target)->drive);
    }
    textAdd(text, THING_WORDS[thing.kind]);
    if (thing.id) textPrintf(text, " %s", target.name);
    bool polar = false;
    for (const Property *property = PROPERTIES; property < PROPERTIES + PROPERTY_COUNT;
         property++) {
        if (!propertyBelongs(property, thing.kind) || property->role == ROLE_COUNT) continue;
        if (property->role == ROLE_EDGES) writeEdges(settings, &plainStage.world.settings, text);
        if (property->access == ACCESS_SHORTCUT || property->access == ACCESS_MEASURED) continue;
        if (property->role == ROLE_COMPONENT &&
            (polar || (polar = writePolar(scene, stage, &target, text))))
            continue;
        writeKey(scene, stage, &target, &plain, property, text);
    }
    textAdd(text, "\n");
}
