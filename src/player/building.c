#include "player/building.h"

#include <stdio.h>

#include "player/parts.h"

// New bodies are this many times smaller than the picture is high.
enum { BODIES_TO_A_PICTURE = 10, MOST_DECIMALS = 15 };

typedef struct Name {
    char text[NAME_SIZE];
} Name;

static Name freshName(const World *world, const char *stem) {
    Name name;
    unsigned number = 0;
    do {
        (void)snprintf(name.text, sizeof name.text, "%s%u", stem, ++number);
    } while (worldFind(world, name.text));
    return name;
}

static double cellHeight(const Player *player) {
    Camera camera = pointerCamera(player);
    return fabs(cameraCellSize(&camera).y);
}

// Saved scenes read better without the digits that no cell can tell apart.
static Number tidy(const Player *player, double length) {
    double perUnit = 1;
    double finest = cellHeight(player) / 8;
    for (int i = 0; i < MOST_DECIMALS && perUnit * finest < 1; i++)
        perUnit *= 10;
    return numberShort(round(length * perUnit) / perUnit, MOST_DECIMALS);
}

static double newSize(const Player *player) {
    return playerWorld(player)->settings.height / playerLook(player).zoom / BODIES_TO_A_PICTURE;
}

// These give the new body, or ID_NONE.
static Id addRound(Player *player, const char *stem, Vec point, double radius, const char *rest) {
    Name name = freshName(playerWorld(player), stem);
    playerAct(player, "add ball %s x=%s y=%s radius=%s %s", name.text, tidy(player, point.x).text,
              tidy(player, point.y).text, numberShort(radius, 2).text, rest);
    return worldFind(playerWorld(player), name.text);
}

static Id addBall(Player *player, Vec point) {
    return addRound(player, "ball", point, newSize(player) / 2, "friction=0.3");
}

static Id addPin(Player *player, Vec point) {
    return addRound(player, "pin", point, newSize(player) / 8, "fixed=yes collide=no");
}

static void addBox(Player *player, Vec point) {
    Number size = numberShort(newSize(player), 2);
    playerAct(player, "add box %s x=%s y=%s width=%s height=%s bounce=0.2 friction=0.5",
              freshName(playerWorld(player), "box").text, tidy(player, point.x).text,
              tidy(player, point.y).text, size.text, size.text);
}

static void addWall(Player *player, Vec from, Vec to) {
    playerAct(player, "add wall %s x1=%s y1=%s x2=%s y2=%s",
              freshName(playerWorld(player), "wall").text, tidy(player, from.x).text,
              tidy(player, from.y).text, tidy(player, to.x).text, tidy(player, to.y).text);
}

static bool isLinked(const World *world, Id body) {
    for (size_t i = 0; i < world->links.count; i++) {
        if (world->links.items[i].from == body || world->links.items[i].to == body) return true;
    }
    return false;
}

// An end in empty space gets what makes a pendulum of the other: a ball to hang from what is held,
// and a pin to hold what is loose.
static bool secondEndGetsBall(const World *world, Id first) {
    const Body *body = worldBody(world, first);
    return !body || body->fixed || isLinked(world, first);
}

static void addLink(Player *player, ThingKind kind, End from, End to) {
    Timeline *timeline = player->visit.timeline;
    bool added = !from.body || !to.body;
    bool both = !from.body && !to.body;
    if (!from.body) {
        const Body *other = worldBody(playerWorld(player), to.body);
        from.body = (other && other->fixed ? addBall : addPin)(player, from.point);
    }
    if (from.body && !to.body) {
        bool ball = secondEndGetsBall(playerWorld(player), from.body);
        to.body = (ball ? addBall : addPin)(player, to.point);
        if (both && to.body) timelineJoinActs(timeline);
    }
    if (!from.body || !to.body) return;
    const World *world = playerWorld(player);
    if (playerAct(player, "add %s %s from=%s to=%s%s", THING_WORDS[kind],
                  freshName(world, THING_WORDS[kind]).text, worldName(world, from.body),
                  worldName(world, to.body), kind == THING_SPRING ? " stiffness=5N/m" : "") &&
        added) {
        timelineJoinActs(timeline);
    }
}

static void togglePin(Player *player, End at) {
    const Body *body = worldBody(playerWorld(player), at.body);
    if (!body) {
        addPin(player, at.point);
        return;
    }
    Body was = *body;
    if (playerAct(player, "set %s.fixed=%s %s.vx=0 %s.vy=0 %s.spin=0", was.name,
                  was.fixed ? "no" : "yes", was.name, was.name, was.name)) {
        playerTell(player, "%s is %s.", was.name, was.fixed ? "free" : "pinned");
    }
}

typedef struct Closest {
    Vec point;
    double distance;
    Id id;
} Closest;

static void offerSegment(Closest *closest, Id id, Vec from, Vec to) {
    Vec along = vecSub(to, from);
    double squared = vecDot(along, along);
    double share = squared > 0 ? vecDot(vecSub(closest->point, from), along) / squared : 0;
    double distance =
        vecLength(vecSub(closest->point, vecAddScaled(from, along, clamped(share, 0, 1))));
    if (distance < closest->distance) *closest = (Closest){closest->point, distance, id};
}

static Id lineNear(const World *world, Vec point, double reach) {
    Closest closest = {point, reach, ID_NONE};
    for (size_t i = 0; i < world->walls.count; i++) {
        const Wall *wall = &world->walls.items[i];
        offerSegment(&closest, wall->id, wall->from, wall->to);
    }
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        offerSegment(&closest, link->id, worldBody(world, link->from)->position,
                     worldBody(world, link->to)->position);
    }
    for (size_t i = 0; i < world->cannons.count; i++) {
        const Cannon *cannon = &world->cannons.items[i];
        offerSegment(&closest, cannon->id, cannon->ball.position, cannon->ball.position);
    }
    return closest.id;
}

static void removeAt(Player *player, End at) {
    const World *world = playerWorld(player);
    Id id = at.body ? at.body : lineNear(world, at.point, cellHeight(player));
    if (id) {
        playerAct(player, "remove %s", worldName(world, id));
    } else {
        playerTell(player, "Nothing is under the pointer. Move it, or press Tab for a body.");
    }
}

static End pointedEnd(const Player *player) {
    return (End){pointerPoint(player), pointerBody(player)};
}

static bool isAtFirstEnd(const Player *player) {
    const Building *building = &player->visit.building;
    End end = pointedEnd(player);
    if (building->tool != TOOL_WALL && end.body) return end.body == building->first.body;
    return vecLength(vecSub(end.point, building->first.point)) < cellHeight(player) / 4;
}

static void finishLine(Player *player) {
    Building building = player->visit.building;
    End second = pointedEnd(player);
    player->visit.building = (Building){0};
    if (building.tool == TOOL_WALL) {
        addWall(player, building.first.point, second.point);
    } else {
        addLink(player, building.tool == TOOL_ROD ? THING_ROD : THING_SPRING, building.first,
                second);
    }
}

void buildingUse(Player *player, int which) {
    (void)which;
    Building *building = &player->visit.building;
    End at = pointedEnd(player);
    switch (building->tool) {
    case TOOL_NONE: break;
    case TOOL_BALL: addBall(player, at.point); break;
    case TOOL_BOX: addBox(player, at.point); break;
    case TOOL_PIN: togglePin(player, at); break;
    case TOOL_REMOVE: removeAt(player, at); break;
    default:
        if (!building->started) {
            *building = (Building){building->tool, true, at};
        } else if (!isAtFirstEnd(player)) {
            finishLine(player);
        }
        return;
    }
    building->tool = TOOL_NONE;
}

void buildingArm(Player *player, Tool tool) {
    pointerLetGo(player);
    player->visit.building = (Building){.tool = tool};
}

void buildingUseTool(Player *player, Tool tool) {
    if (player->visit.building.tool != tool) buildingArm(player, tool);
    buildingUse(player, 0);
}

void buildingEndDrag(Player *player) {
    if (player->visit.building.started) buildingUse(player, 0);
}

void buildingCancel(Player *player, int which) {
    (void)which;
    player->visit.building = (Building){0};
}

// Where the rod that is the link has its other end; NULL if it is no rod on this body.
static const Body *acrossRod(const World *world, const Link *link, Id body) {
    if (link->kind != LINK_ROD || (link->from != body && link->to != body)) return NULL;
    return worldBody(world, link->from == body ? link->to : link->from);
}

// In play a body swings round on its first rod, and is held still there. Gives that rod.
static const Link *swingTowards(const World *world, Id body, Vec *point) {
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *rod = &world->links.items[i];
        const Body *pivot = acrossRod(world, rod, body);
        if (!pivot) continue;
        Vec arm = vecSub(*point, pivot->position);
        *point = vecLength(arm) > 0
                     ? vecAddScaled(pivot->position, arm, rod->length / vecLength(arm))
                     : worldBody(world, body)->position;
        return rod;
    }
    return NULL;
}

bool buildingCarry(Player *player, Id body, Vec point) {
    const World *world = playerWorld(player);
    if (!worldBody(world, body)) return false;
    const char *name = worldName(world, body);
    const Link *kept = playerLook(player).tools ? NULL : swingTowards(world, body, &point);
    Number x = kept ? numberExact(point.x) : tidy(player, point.x);
    Number y = kept ? numberExact(point.y) : tidy(player, point.y);
    Text line = {0};
    textPrintf(&line, "set %s.x=%s %s.y=%s", name, x.text, name, y.text);
    if (kept) textPrintf(&line, " %s.vx=0 %s.vy=0", name, name);
    for (size_t i = 0; i < world->links.count; i++) {
        const Link *link = &world->links.items[i];
        const Body *other = acrossRod(world, link, body);
        if (!other || link == kept) continue;
        double length = greater(vecLength(vecSub(other->position, point)), cellHeight(player) / 2);
        textPrintf(&line, " %s.length=%s", link->name, tidy(player, length).text);
    }
    Error error;
    bool done =
        textCheck(&line, &error) && timelineAct(player->visit.timeline, textString(&line), &error);
    textFree(&line);
    return playerActed(player, done, &error);
}

void buildingDraw(const Player *player, Grid *grid) {
    if (!player->visit.building.started) return;
    Camera camera = pointerCamera(player);
    Spot from = cameraSpot(&camera, player->visit.building.first.point);
    Spot to = pointerSpot(player);
    double columns = (double)from.column - to.column;
    double rows = (double)from.row - to.row;
    double steps = greater(fabs(columns), fabs(rows));
    for (int i = 1; i <= steps; i++) {
        int column = to.column + (int)round(columns * i / steps);
        int row = to.row + (int)round(rows * i / steps);
        if (!rectContains(camera.area, column, row)) return;
        gridPut(grid, column, row, i == steps ? '+' : '.', STRONG);
    }
}

const char *buildingAdvice(const Player *player) {
    const Building *building = &player->visit.building;
    if (!building->tool) return NULL;
    if (building->started && building->tool != TOOL_WALL) {
        return secondEndGetsBall(playerWorld(player), building->first.body)
                   ? "Move to the other end, then click or press Enter. An empty end gets a ball."
                   : "Move to the other end, then click or press Enter. An empty end gets a pin.";
    }
    if (building->started) return "Move to the other end, then click or press Enter.";
    if (building->tool >= TOOL_WALL) return "Click one end, then the other; or drag.";
    return "Click the place for it.";
}
