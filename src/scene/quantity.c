// Reading a thing's properties.
#include <inttypes.h>
#include <string.h>

#include "core/accounts.h"
#include "scene/roles.h"

bool thingWithId(const World *world, Id id, Thing *thing) {
    const Body *body = worldBody(world, id);
    const Link *link = body ? NULL : worldLink(world, id);
    thing->id = id;
    if (body) {
        thing->kind = body->shape == SHAPE_BALL ? THING_BALL : THING_BOX;
    } else if (link) {
        thing->kind = link->kind == LINK_SPRING ? THING_SPRING : THING_ROD;
    } else if (worldWall(world, id)) {
        thing->kind = THING_WALL;
    } else {
        thing->kind = THING_CANNON;
        return worldCannon(world, id) != NULL;
    }
    return true;
}

bool thingFind(const Stage *stage, const char *name, Thing *thing) {
    int fixture = wordIndex(name, THING_WORDS + THING_WORLD);
    if (fixture < 0) {
        return thingWithId(&stage->world, namesFind(&stage->names, &stage->world, name), thing);
    }
    *thing = (Thing){(ThingKind)(THING_WORLD + fixture), ID_NONE};
    return true;
}

const char *thingName(const World *world, Thing thing) {
    return thing.id == ID_NONE ? THING_WORDS[thing.kind] : worldName(world, thing.id);
}

Target targetOf(const Stage *stage, Thing thing) {
    const World *world = &stage->world;
    Target target = {thing, thingName(world, thing), (Stage *)stage};
    switch (thing.kind) {
    case THING_BALL:
    case THING_BOX: target.data = worldBody(world, thing.id); break;
    case THING_WALL: target.data = worldWall(world, thing.id); break;
    case THING_SPRING:
    case THING_ROD: target.data = worldLink(world, thing.id); break;
    case THING_CANNON: target.data = worldCannon(world, thing.id); break;
    default: break;
    }
    return target;
}

Body *targetBody(const Target *target) {
    return target->thing.kind == THING_CANNON ? &((Cannon *)target->data)->ball : target->data;
}

void *targetField(const Target *target, const Property *property) {
    bool ofShot = target->thing.kind == THING_CANNON && propertyBelongs(property, THING_BALL);
    return (char *)(ofShot ? targetBody(target) : target->data) + property->offset;
}

static Accounts accountsOf(const World *world, const Target *target) {
    if (target->thing.kind == THING_WORLD) return worldAccounts(world);
    const Body *body = target->data;
    Accounts accounts = {
        .kinetic = bodyKinetic(body),
        .potential = bodyPotential(body, &world->settings),
        .momentum = vecScale(body->velocity, body->fixed ? 0 : body->mass),
        .angularMomentum = bodyAngularMomentum(body, &world->settings),
    };
    accounts.energy = accounts.kinetic + accounts.potential;
    return accounts;
}

static double accountAt(Accounts accounts, size_t offset) {
    double value;
    memcpy(&value, (const char *)&accounts + offset, sizeof value);
    return value;
}

double linkSpan(const Link *link, const World *world) {
    return vecLength(
        vecSub(worldBody(world, link->to)->position, worldBody(world, link->from)->position));
}

static double fieldValue(const void *field, ValueKind kind) {
    switch (kind) {
    case VALUE_NUMBER: return *(const double *)field;
    case VALUE_WHOLE: return *(const uint32_t *)field;
    case VALUE_SEED: return (double)*(const uint64_t *)field;
    case VALUE_FLAG: return *(const bool *)field;
    case VALUE_CHOICE: return *(const uint8_t *)field;
    default: return NAN;
    }
}

double targetValue(const Stage *stage, const Target *target, const Property *property) {
    const World *world = &stage->world;
    const Body *body = targetBody(target);
    switch (property->role) {
    case ROLE_DURATION: return stageDuration(stage);
    case ROLE_COUNT: return 1;
    case ROLE_SPEED: return vecLength(body->velocity);
    case ROLE_DIRECTION: return settingsDegrees(&world->settings, body->velocity);
    case ROLE_GRAVITY: return bodyGravity(body, &world->settings);
    case ROLE_INTEGRATOR: return bodyIntegrator(body, &world->settings);
    case ROLE_STATIC_FRICTION: return bodyStaticFriction(body);
    case ROLE_ACCOUNT: return accountAt(accountsOf(world, target), property->offset);
    case ROLE_MOMENTUM: return vecLength(accountsOf(world, target).momentum);
    case ROLE_HITS: return target->thing.kind == THING_WORLD ? (double)world->hits : body->hits;
    case ROLE_FRAME: return (double)world->clock.frame;
    case ROLE_BODIES: return (double)world->bodies.count;
    case ROLE_SPAN: return linkSpan(target->data, world);
    case ROLE_ELASTIC: return linkElastic(target->data, world);
    default: return fieldValue(targetField(target, property), property->kind);
    }
}

Dimension targetDimension(const Target *target, const Property *property) {
    bool setsSpeed = property->role == ROLE_THRUST && targetBody(target)->drive == DRIVE_CONSTANT;
    return setsSpeed ? DIMENSION_SPEED : property->dimension;
}

void targetWrite(const Stage *stage, const Target *target, const Property *property, int digits,
                 Text *text) {
    const void *field = targetField(target, property);
    double value = targetValue(stage, target, property);
    const ScreenSize *size = &stage->look.size;
    switch (property->kind) {
    case VALUE_FLAG:
    case VALUE_CHOICE: textAdd(text, property->words[(int)value]); break;
    case VALUE_SEED: textPrintf(text, "%" PRIu64, *(const uint64_t *)field); break;
    case VALUE_BODY: textAdd(text, worldName(&stage->world, *(const Id *)field)); break;
    case VALUE_SIZE: textPrintf(text, "%dx%d", size->columns, size->rows); break;
    case VALUE_NAME:
    case VALUE_QUANTITIES: textAdd(text, *(const char *)field ? field : "none"); break;
    default:
        if (property->role == ROLE_OF_BODY && value == UNSET) {
            textAdd(text, "auto");
        } else {
            bool whole = property->kind == VALUE_WHOLE || property->role == ROLE_HITS;
            textAdd(text,
                    (digits && !whole ? numberShort(value, digits) : numberExact(value)).text);
        }
    }
}

double quantityValue(const Stage *stage, Quantity quantity) {
    Target target = targetOf(stage, quantity.thing);
    return target.data ? targetValue(stage, &target, quantity.property) : NAN;
}

Dimension quantityDimension(const Stage *stage, Quantity quantity) {
    Target target = targetOf(stage, quantity.thing);
    return target.data ? targetDimension(&target, quantity.property) : quantity.property->dimension;
}

const char *quantityUnit(const Stage *stage, Quantity quantity) {
    return dimensionUnit(quantityDimension(stage, quantity), stage->world.settings.units);
}

void quantityWrite(const Stage *stage, Quantity quantity, int digits, Text *text) {
    Target target = targetOf(stage, quantity.thing);
    if (target.data) targetWrite(stage, &target, quantity.property, digits, text);
}
