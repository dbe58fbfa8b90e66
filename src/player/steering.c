#include "player/steering.h"

#include "player/parts.h"

bool worldHasDrive(const World *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (world->bodies.items[i].drive != DRIVE_NONE) return true;
    }
    return worldCanJump(world);
}

bool worldCanJump(const World *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (world->bodies.items[i].jump > 0) return true;
    }
    return false;
}

static void hold(Player *player, Arrow arrow, bool held) {
    Error error;
    if (playerWorld(player)->hands.held[arrow] == held) return;
    if (!timelineHold(player->visit.timeline, arrow, held, &error)) playerComplain(player, &error);
}

void steeringSync(Player *player) {
    Steering *steering = &player->visit.steering;
    holdingExpire(&player->holding, player->now);
    for (Arrow arrow = 0; arrow < ARROW_COUNT; arrow++) {
        bool held = player->holding.arrows[arrow].held;
        if (held || steering->down[arrow]) hold(player, arrow, held);
        steering->down[arrow] = held;
        steering->used[arrow] |= held;
    }
}

void steeringDropStaleArrows(Player *player) {
    const Steering *steering = &player->visit.steering;
    for (Arrow arrow = 0; arrow < ARROW_COUNT; arrow++) {
        if (steering->used[arrow] && !steering->down[arrow]) hold(player, arrow, false);
    }
}

void steeringLetGo(Player *player) {
    holdingClear(&player->holding);
    if (player->visit.timeline) steeringSync(player);
}

bool steeringIsBusy(const Player *player) {
    for (Arrow arrow = 0; arrow < ARROW_COUNT; arrow++) {
        if (player->visit.steering.down[arrow]) return true;
    }
    return false;
}

// No tick comes to turn a cannon while paused, so each press turns it by a degree.
static void aimPaused(Player *player, Arrow arrow) {
    double turn = arrow == ARROW_LEFT || arrow == ARROW_UP ? 1 : -1;
    for (size_t i = 0; i < playerWorld(player)->cannons.count; i++) {
        const Cannon *cannon = &playerWorld(player)->cannons.items[i];
        Number direction = numberFixed(cannon->direction + turn, 0);
        if (!playerAct(player, "set %s.direction=%s", cannon->name, direction.text)) return;
        if (i > 0) timelineJoinActs(player->visit.timeline);
    }
}

void steeringPress(Player *player, int arrow) {
    if (player->visit.playback.paused && !worldHasDrive(playerWorld(player))) {
        aimPaused(player, (Arrow)arrow);
        return;
    }
    holdingPress(&player->holding, (Arrow)arrow, player->now);
    playerActed(player, true, NULL);
}

void steeringGrip(Player *player, Arrow arrow) {
    holdingGrip(&player->holding, arrow, player->now);
    playerActed(player, true, NULL);
}

void steeringRelease(Player *player, Arrow arrow) {
    holdingRelease(&player->holding, arrow, player->now);
    if (player->visit.playback.paused) player->holding.arrows[arrow].felt = true;
    steeringSync(player);
}

void steeringToggleLatch(Player *player, int which) {
    (void)which;
    steeringLetGo(player);
    player->holding.latch = !player->holding.latch;
    playerTell(player, player->holding.latch
                           ? "Latch on: one press holds an arrow, and the next lets it go."
                           : "Latch off: an arrow acts while it is held down.");
}

void steeringChooseDrive(Player *player, int which) {
    Look look = playerLook(player);
    const Body *body = lookSubject(&look, playerWorld(player));
    if (!body) return;
    Body chosen = *body;
    bodyChooseDrive(&chosen, &playerWorld(player)->settings, (Drive)(DRIVE_CONSTANT + which));
    const char *name = chosen.name;
    if (playerAct(player, "set %s.drive=%s %s.thrust=%s %s.top-speed=%s %s.damping=%s", name,
                  DRIVE_WORDS[chosen.drive], name, numberExact(chosen.thrust).text, name,
                  numberExact(chosen.topSpeed).text, name, numberExact(chosen.damping).text)) {
        playerTell(player, "%s now has the %s drive.", name, DRIVE_WORDS[chosen.drive]);
    }
}
