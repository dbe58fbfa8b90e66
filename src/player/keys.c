#include "player/keys.h"

#include "player/looking.h"
#include "player/parts.h"

static bool hasRecipe(const World *world) {
    if (world->settings.integrator != INTEGRATOR_ACCURATE) return true;
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (bodyIntegrator(&world->bodies.items[i], &world->settings) != INTEGRATOR_ACCURATE) {
            return true;
        }
    }
    return false;
}

static unsigned flagIf(bool holds, Situation flag) {
    return holds ? (unsigned)flag : 0;
}

static unsigned sceneSituation(const Player *player, const Look *look) {
    const Visit *visit = &player->visit;
    const World *world = playerWorld(player);
    const Look *scene = timelineLook(visit->timeline);
    bool moved =
        look->zoom != scene->zoom || look->pan.x != scene->pan.x || look->pan.y != scene->pan.y;
    bool holding = visit->pointer.drag == DRAG_GRAB || visit->pointer.drag == DRAG_CARRY;
    return IN_SCENE | flagIf(visit->playback.paused, WHILE_PAUSED) |
           flagIf(pointerClickWord(player), WITH_CLICK) | flagIf(world->bodies.count, WITH_BODIES) |
           flagIf(hasRecipe(world), WITH_RECIPE) |
           flagIf(look->ghost || timelineForkText(visit->timeline, NULL), WITH_OTHER_RUN) |
           flagIf(look->checks, WITH_CHECKS) | flagIf(moved, WITH_CAMERA_MOVED) |
           flagIf(look->explain, WITH_EXPLANATION) | flagIf(look->tools, WITH_TOOLS) |
           flagIf(world->cannons.count, WITH_CANNON) | flagIf(worldHasDrive(world), WITH_DRIVE) |
           flagIf(look->inspector, WITH_INSPECTOR) |
           flagIf(holding && visit->pointer.byKeys, WITH_BODY_IN_HAND) |
           flagIf(visit->building.tool, WITH_TOOL_IN_HAND) |
           flagIf(visit->travel.errand && !visit->playback.backwards, WHILE_SEEKING);
}

unsigned keySituation(const Player *player) {
    if (player->prompt.question) return IN_QUESTION;
    if (player->prompt.open) return IN_PROMPT;
    Look look = playerLook(player);
    if (look.help) return IN_HELP;
    return player->gallery.open ? IN_GALLERY : sceneSituation(player, &look);
}

const Key *keyFind(unsigned situation, uint32_t code, int *which) {
    const Key *found = NULL;
    for (const Key *key = KEYS; key < KEYS + KEY_COUNT; key++) {
        if ((key->needs & ~situation) || (found && found->needs >= key->needs)) continue;
        for (int i = 0; i < MAX_CODES && key->codes[i]; i++) {
            if (key->codes[i] != code) continue;
            found = key;
            *which = key->ways ? i % key->ways : 0;
        }
    }
    return found;
}

void keyRun(Player *player, const Key *key, int which) {
    if (key->run) {
        key->run(player, which);
    } else if (key->tool) {
        buildingUseTool(player, key->tool);
    } else {
        lookingToggle(player, key->flag);
    }
}

bool keyPress(Player *player, uint32_t code) {
    int which = 0;
    const Key *key = keyFind(keySituation(player), code, &which);
    if (key) keyRun(player, key, which);
    return key != NULL;
}
