#include "player/pointer.h"

#include "core/hands.h"
#include "player/looking.h"
#include "player/parts.h"
#include "view/picture.h"

// A thrown body would reach the pointer in this long, if nothing else acted on it.
#define THROW_SECONDS 0.5

Camera pointerCamera(const Player *player) {
    Look look = playerLook(player);
    return cameraFor(playerWorld(player), &look, playerLayout(player).picture);
}

// Where a click does something worth seeing: along the cannon's aim, on the body that the panels
// are about, or high up.
static Vec usefulPoint(const Player *player) {
    const World *world = playerWorld(player);
    const Settings *settings = &world->settings;
    Look look = playerLook(player);
    const Body *body = look.tools ? lookSelected(&look, world) : lookSubject(&look, world);
    if (settings->click == CLICK_FIRE && world->cannons.count) {
        const Cannon *cannon = &world->cannons.items[0];
        Vec aim = settingsDirection(settings, cannon->direction);
        return vecAddScaled(cannon->ball.position, aim, settings->height / 4);
    }
    if (body && settings->click == CLICK_PUSH) {
        return vecSub(body->position, (Vec){bodyInnerRadius(body) * 0.75, 0});
    }
    if (body && settings->click >= CLICK_GRAB) return body->position;
    double high = settingsDown(settings) > 0 ? 0.2 : 0.8;
    return (Vec){settings->width / 2, settings->height * high};
}

static Spot within(Rect area, Spot spot) {
    return (Spot){clampedInt(spot.column, area.column, area.column + area.columns - 1),
                  clampedInt(spot.row, area.row, area.row + area.rows - 1)};
}

Spot pointerSpot(const Player *player) {
    const Pointer *pointer = &player->visit.pointer;
    Camera camera = pointerCamera(player);
    return within(camera.area,
                  pointer->placed ? pointer->spot : cameraSpot(&camera, usefulPoint(player)));
}

Vec pointerPoint(const Player *player) {
    if (!player->visit.pointer.placed) return usefulPoint(player);
    Camera camera = pointerCamera(player);
    Spot spot = pointerSpot(player);
    return cameraPoint(&camera, spot.column, spot.row);
}

Id pointerBody(const Player *player) {
    if (!player->visit.pointer.placed) return worldBodyAt(playerWorld(player), usefulPoint(player));
    Look look = playerLook(player);
    Spot spot = pointerSpot(player);
    return pictureBodyAt(playerWorld(player), &look, playerLayout(player).picture, spot.column,
                         spot.row);
}

static bool holdsBody(const Pointer *pointer) {
    return pointer->drag == DRAG_GRAB || pointer->drag == DRAG_CARRY;
}

const char *pointerClickWord(const Player *player) {
    const World *world = playerWorld(player);
    if (holdsBody(&player->visit.pointer)) return "let go";
    if (world->settings.click == CLICK_NONE) return NULL;
    size_t targets =
        world->settings.click == CLICK_FIRE ? world->cannons.count : world->bodies.count;
    return targets ? CLICK_WORDS[world->settings.click] : NULL;
}

static void moveHand(Player *player) {
    Error error;
    playerActed(player, timelineMove(player->visit.timeline, pointerPoint(player), &error), &error);
}

// Merely passing over the past must not replace the future that came of it.
static bool mayAim(const Player *player) {
    const Timeline *timeline = player->visit.timeline;
    int64_t frame = playerFrame(player);
    if (!playerWorld(player)->cannons.count || player->visit.playback.backwards) return false;
    if (player->visit.travel.errand) return false;
    return player->visit.pointer.drag == DRAG_AIM || frame >= timelineFurthest(timeline) ||
           frame > timelineLastCue(timeline);
}

void pointerMoveTo(Player *player, Spot spot) {
    Pointer *pointer = &player->visit.pointer;
    if (pointer->placed && spot.column == pointer->spot.column && spot.row == pointer->spot.row) {
        return;
    }
    pointer->spot = spot;
    pointer->placed = true;
    if (pointer->drag == DRAG_CARRY) {
        bool carried =
            buildingCarry(player, pointer->carried, vecAdd(pointerPoint(player), pointer->offset));
        if (carried && pointer->moved) timelineJoinActs(player->visit.timeline);
        pointer->moved |= carried;
    } else if (pointer->drag == DRAG_GRAB || mayAim(player)) {
        moveHand(player);
        pointer->moved = true;
    }
}

static void click(Player *player, Id body) {
    Error error;
    playerActed(player, timelineClick(player->visit.timeline, pointerPoint(player), body, &error),
                &error);
}

static void takeHold(Player *player, const Body *body) {
    Pointer *pointer = &player->visit.pointer;
    if (player->visit.playback.paused || body->fixed) {
        pointer->drag = DRAG_CARRY;
        pointer->carried = body->id;
        pointer->offset = vecSub(body->position, pointerPoint(player));
    } else {
        pointer->drag = DRAG_GRAB;
        pointer->grabbed = true;
        click(player, body->id);
    }
}

// A small or moving body is easily missed by a cell.
static Id bodyBesidePointer(const Player *player) {
    static const Spot AROUND[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    Look look = playerLook(player);
    Rect picture = playerLayout(player).picture;
    Spot spot = pointerSpot(player);
    Id id = ID_NONE;
    for (size_t i = 0; i < COUNT_OF(AROUND) && !id; i++) {
        id = pictureBodyAt(playerWorld(player), &look, picture, spot.column + AROUND[i].column,
                           spot.row + AROUND[i].row);
    }
    return id;
}

void pointerPress(Player *player) {
    pointerLetGo(player);
    Look look = playerLook(player);
    Click kind = playerWorld(player)->settings.click;
    Id id = pointerBody(player);
    if (!id && kind == CLICK_GRAB) id = bodyBesidePointer(player);
    const Body *body = worldBody(playerWorld(player), id);
    if (body && (kind == CLICK_NONE || look.explain || look.inspector)) lookingSelect(player, id);
    if (kind == CLICK_GRAB) {
        if (body && (!body->fixed || look.tools)) takeHold(player, body);
    } else if (kind != CLICK_NONE && (body || kind != CLICK_PUSH)) {
        if (kind == CLICK_FIRE) player->visit.pointer.drag = DRAG_AIM;
        click(player, id);
    }
}

// The last move of a throw has to be felt for a tick before the hand opens.
void pointerRelease(Player *player) {
    Pointer *pointer = &player->visit.pointer;
    if (pointer->drag == DRAG_GRAB && pointer->moved && !player->visit.playback.paused) {
        pointer->drag = DRAG_NONE;
        pointer->lettingGo = true;
    } else {
        pointerLetGo(player);
    }
}

void pointerLetGo(Player *player) {
    Pointer *pointer = &player->visit.pointer;
    bool holding = pointer->drag == DRAG_GRAB || pointer->lettingGo;
    if (pointer->drag != DRAG_SCRUB) pointer->drag = DRAG_NONE;
    pointer->lettingGo = pointer->moved = false;
    if (holding) pointerDropStaleGrab(player);
}

void pointerTicked(Player *player) {
    Pointer *pointer = &player->visit.pointer;
    if (pointer->lettingGo) pointerLetGo(player);
    if (pointer->drag == DRAG_GRAB) pointer->moved = false;
}

void pointerDropStaleGrab(Player *player) {
    const Pointer *pointer = &player->visit.pointer;
    if (!pointer->grabbed || pointer->drag == DRAG_GRAB || pointer->lettingGo) return;
    Error error;
    if (playerWorld(player)->hands.grabbed &&
        !timelineAct(player->visit.timeline, "let-go", &error)) {
        playerComplain(player, &error);
    }
}

void pointerDraw(const Player *player, Grid *grid) {
    const Pointer *pointer = &player->visit.pointer;
    bool wanted = pointer->placed ? pointer->byKeys : playerLook(player).tools;
    if (!wanted || !playerLayout(player).picture.rows) return;
    Spot spot = pointerSpot(player);
    gridPut(grid, spot.column, spot.row, '+', (Style){COLOR_AUTO, STYLE_REVERSE});
}

void pointerNudge(Player *player, int arrow) {
    static const Spot WAYS[ARROW_COUNT] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    Spot spot = pointerSpot(player);
    Spot moved = {spot.column + WAYS[arrow].column, spot.row + WAYS[arrow].row};
    player->visit.pointer.byKeys = true;
    pointerMoveTo(player, within(playerLayout(player).picture, moved));
}

void pointerClick(Player *player, int which) {
    (void)which;
    Pointer *pointer = &player->visit.pointer;
    if (holdsBody(pointer)) {
        pointerRelease(player);
        return;
    }
    Click kind = playerWorld(player)->settings.click;
    // Arrows may have turned the cannon since the pointer last aimed it.
    if (kind == CLICK_FIRE) pointer->placed = false;
    bool misses = (kind == CLICK_PUSH || kind == CLICK_GRAB) && !pointerBody(player);
    Spot spot = pointerSpot(player);
    pointerPress(player);
    if (holdsBody(pointer)) {
        pointer->spot = spot;
        pointer->placed = pointer->byKeys = true;
    } else {
        pointerRelease(player);
        if (misses)
            playerTell(player, "No body is under the pointer. Move it there, or press Tab.");
    }
}

void pointerThrow(Player *player, int which) {
    (void)which;
    pointerLetGo(player);
    Look look = playerLook(player);
    const Body *body = lookSubject(&look, playerWorld(player));
    if (!body || body->fixed || !player->visit.pointer.placed) {
        playerTell(player, "To throw: select a body with Tab, move the pointer away, press T.");
        return;
    }
    double perUnit = settingsSecondsPerUnit(&playerWorld(player)->settings) / THROW_SECONDS;
    Vec velocity = vecScale(vecSub(pointerPoint(player), body->position), perUnit);
    playerAct(player, "set %s.vx=%s %s.vy=%s", body->name, numberShort(velocity.x, 3).text,
              body->name, numberShort(velocity.y, 3).text);
}
