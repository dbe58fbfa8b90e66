#include "player/looking.h"

#include <stdio.h>
#include <string.h>

#include "player/parts.h"

#define ZOOM_STEP 1.5

static void setName(char name[NAME_SIZE], const Body *body) {
    memset(name, 0, NAME_SIZE);
    if (body) (void)snprintf(name, NAME_SIZE, "%s", body->name);
}

void lookingSelect(Player *player, Id body) {
    Look look = playerLook(player);
    setName(look.select, worldBody(playerWorld(player), body));
    if (look.follow[0] && look.select[0]) memcpy(look.follow, look.select, NAME_SIZE);
    look.scroll = 0;
    playerSetLook(player, &look);
    player->visit.inspector.other = false;
    player->visit.outlook.lent = false;
}

const Body *lookingChosen(const Player *player) {
    Look look = playerLook(player);
    return player->visit.outlook.lent ? NULL : lookSelected(&look, playerWorld(player));
}

void lookingAtEvent(Player *player) {
    Id body = travelEventBody(player);
    // A jump with a body chosen is to one of its own events, unless it named another.
    if (!body || player->visit.travel.search.body) return;
    lookingSelect(player, body);
    player->visit.outlook.lent = true;
}

void lookingSelectNext(Player *player, int previous) {
    const World *world = playerWorld(player);
    size_t count = world->bodies.count;
    if (!count) return;
    Look look = playerLook(player);
    // A panel already shows its subject, so there the first Tab has to move on.
    const Body *body = look.explain ? lookSubject(&look, world) : lookSelected(&look, world);
    size_t next = previous ? count - 1 : 0;
    if (body) next = ((size_t)(body - world->bodies.items) + (previous ? count - 1 : 1)) % count;
    lookingSelect(player, world->bodies.items[next].id);
    pointerLetGo(player);
    player->visit.pointer.placed = false;
}

void lookingToggle(Player *player, size_t flag) {
    Look look = playerLook(player);
    bool *value = (bool *)((char *)&look + flag);
    *value = !*value;
    playerSetLook(player, &look);
}

void lookingToggleExplain(Player *player, int which) {
    (void)which;
    if (!playerLook(player).explain) lookingAtEvent(player);
    lookingToggle(player, offsetof(Look, explain));
}

void lookingGraph(Player *player, const char *quantity) {
    Look look = playerLook(player);
    bool shown = strcmp(look.graph, quantity) == 0;
    (void)snprintf(look.graph, sizeof look.graph, "%s", shown ? "" : quantity);
    look.against[0] = '\0';
    playerSetLook(player, &look);
}

// A body that the arrows drive along shows its speed; any other, its height.
static const char *usefulQuantity(const Player *player, const Look *look) {
    const World *world = playerWorld(player);
    const Body *body = lookSubject(look, world);
    if (body && bodyGravity(body, &world->settings) == 0) return "speed";
    return "y";
}

void lookingToggleGraph(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    const Look *scene = timelineLook(player->visit.timeline);
    if (look.graph[0]) {
        look.graph[0] = '\0';
        look.difference = false;
    } else {
        (void)snprintf(look.graph, sizeof look.graph, "%s",
                       scene->graph[0] ? scene->graph : usefulQuantity(player, &look));
        playerTell(player, "Graph anything else with  :view graph=vy against=y  or from i.");
    }
    playerSetLook(player, &look);
}

void lookingToggleDifference(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    look.difference = !look.difference;
    if (look.difference && !look.graph[0]) {
        (void)snprintf(look.graph, sizeof look.graph, "%s", usefulQuantity(player, &look));
    }
    if (look.difference && !timelineForkText(player->visit.timeline, NULL)) look.ghost = true;
    playerSetLook(player, &look);
}

void lookingToggleFollow(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    setName(look.follow, look.follow[0] ? NULL : lookSubject(&look, playerWorld(player)));
    look.pan = (Vec){0, 0};
    playerSetLook(player, &look);
}

void lookingCycleGlyphs(Player *player, int which) {
    (void)which;
    if (!player->options.unicode) {
        playerTell(player, "Blocks and braille need a UTF-8 locale, such as LANG=C.UTF-8.");
        return;
    }
    Look look = playerLook(player);
    look.glyphs = (uint8_t)((look.glyphs + 1) % GLYPHS_COUNT);
    playerSetLook(player, &look);
}

// None, trails, strobe marks, both.
void lookingCycleTrails(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    look.strobe = look.strobe != look.trails;
    look.trails = !look.trails;
    playerSetLook(player, &look);
    playerTell(player, "Trails %s, strobe marks %s.", look.trails ? "on" : "off",
               look.strobe ? "on" : "off");
}

void lookingCycleArrows(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    look.arrows = (uint8_t)((look.arrows + 1) % VECTORS_COUNT);
    playerSetLook(player, &look);
    playerTell(player, "Arrows: %s.", VECTORS_WORDS[look.arrows]);
}

void lookingCycleLabels(Player *player, int which) {
    (void)which;
    Look look = playerLook(player);
    look.labels = (uint8_t)((look.labels + 1) % LABELS_COUNT);
    playerSetLook(player, &look);
    playerTell(player, "Labels: %s.", LABELS_WORDS[look.labels]);
}

void lookingScrollBy(Player *player, int lines) {
    Look look = playerLook(player);
    Rect area = playerLayout(player).panes[PANEL_EXPLAIN];
    double limit = panelScrollLimit(area, player->visit.timeline, &look);
    look.scroll = (uint32_t)clamped(lesser(look.scroll, limit) + lines, 0, limit);
    playerSetLook(player, &look);
}

void lookingScroll(Player *player, int down) {
    int lines = playerLayout(player).panes[PANEL_EXPLAIN].rows / 2 + 1;
    lookingScrollBy(player, down ? lines : -lines);
}

static void zoomBy(Look *look, bool out) {
    look->zoom = clamped(out ? look->zoom / ZOOM_STEP : look->zoom * ZOOM_STEP, MIN_ZOOM, MAX_ZOOM);
    if (fabs(look->zoom - 1) < 1e-6) look->zoom = 1;
}

void lookingZoomAt(Player *player, Spot spot, bool out) {
    Look look = playerLook(player);
    Camera before = pointerCamera(player);
    zoomBy(&look, out);
    Camera after = cameraFor(playerWorld(player), &look, before.area);
    Vec slip = vecSub(cameraPoint(&before, spot.column, spot.row),
                      cameraPoint(&after, spot.column, spot.row));
    if (!look.follow[0]) look.pan = look.zoom == 1 ? (Vec){0, 0} : vecAdd(look.pan, slip);
    playerSetLook(player, &look);
}

// In, out, or back to the scene's own camera.
void lookingZoom(Player *player, int which) {
    Look look = playerLook(player);
    if (which < 2) {
        zoomBy(&look, which);
    } else {
        const Look *scene = timelineLook(player->visit.timeline);
        look.zoom = scene->zoom;
        look.pan = scene->pan;
        memcpy(look.follow, scene->follow, NAME_SIZE);
    }
    playerSetLook(player, &look);
}

void lookingPanBy(Player *player, int columns, int rows) {
    Look look = playerLook(player);
    Camera camera = pointerCamera(player);
    look.pan = vecAdd(look.pan, (Vec){columns / camera.scale.x, rows / camera.scale.y});
    playerSetLook(player, &look);
}

void lookingPan(Player *player, int arrow) {
    static const Spot WAYS[ARROW_COUNT] = {{-6, 0}, {6, 0}, {0, -3}, {0, 3}};
    lookingPanBy(player, WAYS[arrow].column, WAYS[arrow].row);
}

void lookingBack(Player *player, int which) {
    Look look = playerLook(player);
    if (look.inspector) {
        look.inspector = false;
    } else if (look.explain || look.energy || look.checks || look.graph[0]) {
        look.explain = look.energy = look.checks = look.difference = false;
        look.graph[0] = '\0';
    } else if (look.select[0]) {
        setName(look.select, NULL);
    } else if (player->gallery.visited) {
        savingLeaveForGallery(player, which);
        return;
    }
    playerSetLook(player, &look);
}

static void addDifference(const Stage *scene, const Stage *own, const Property *property,
                          Text *line) {
    Quantity quantity = {{THING_VIEW, ID_NONE}, property};
    Text was = {0};
    Text is = {0};
    quantityWrite(scene, quantity, 0, &was);
    quantityWrite(own, quantity, 0, &is);
    if (strcmp(textString(&was), textString(&is)) != 0) {
        textPrintf(line, " %s=%s", property->name, textString(&is));
    }
    textFree(&was);
    textFree(&is);
}

void lookingPublish(Player *player) {
    const Stage *scene = timelineStage(player->visit.timeline);
    Stage own = *scene;
    own.look = outlookApply(&player->visit.outlook, &scene->look);
    own.look.help = scene->look.help;
    if (!lookSelected(&own.look, &own.world)) setName(own.look.select, NULL);
    if (!worldFind(&own.world, own.look.follow)) setName(own.look.follow, NULL);
    Text line = {0};
    textAdd(&line, THING_WORDS[THING_VIEW]);
    size_t bare = line.length;
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        if (propertyBelongs(&PROPERTIES[i], THING_VIEW)) {
            addDifference(scene, &own, &PROPERTIES[i], &line);
        }
    }
    // A view that names what has gone is left out; the run is saved all the same.
    Error error;
    if (line.length > bare && timelineAct(player->visit.timeline, textString(&line), &error)) {
        timelineJoinActs(player->visit.timeline);
    }
    textFree(&line);
}
