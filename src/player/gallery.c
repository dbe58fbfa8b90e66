#include "player/gallery.h"

#include <string.h>

#include "player/footer.h"
#include "player/parts.h"
#include "player/preview.h"
#include "view/picture.h"

enum { LIST_COLUMNS = 22, LEAST_PREVIEW_COLUMNS = 24, NOTE_ROWS = 3 };

// After this long with no key, the preview stands still and the program sleeps.
#define PREVIEW_SECONDS 45.0

size_t galleryCount(const Player *player) {
    return player->options.sceneCount + DEMO_COUNT;
}

Demo galleryEntry(const Player *player, size_t index) {
    if (index >= player->options.sceneCount) return DEMOS[index - player->options.sceneCount];
    const PlayerScene *scene = &player->options.scenes[index];
    return (Demo){.name = scene->name,
                  .group = "For this class",
                  .text = scene->text,
                  .length = scene->length};
}

size_t galleryFind(const Player *player, const char *name) {
    size_t index = 0;
    while (index < galleryCount(player) && !namesMatch(galleryEntry(player, index).name, name))
        index++;
    return index;
}

bool galleryLoad(const Player *player, size_t index, Scene *scene, Error *error) {
    Demo entry = galleryEntry(player, index);
    Source source = {.name = entry.name, .text = entry.text, .length = entry.length};
    return sceneLoad(scene, &source, 1, player->options.maxBodies, error);
}

static void loadChosen(Player *player) {
    Gallery *gallery = &player->gallery;
    Scene scene;
    bool loaded = galleryLoad(player, gallery->chosen, &scene, &gallery->failure);
    playerVisit(player, loaded ? timelineNew(&scene, &gallery->failure) : NULL);
}

static void choose(Player *player, size_t index) {
    player->gallery.chosen = index;
    player->gallery.chosenAt = player->now;
    loadChosen(player);
    player->visit.playback.paused = false;
    if (player->visit.timeline) timelineLimitHistory(player->visit.timeline, 0);
}

void galleryOpen(Player *player) {
    player->gallery.open = player->gallery.visited = true;
    choose(player, player->gallery.chosen);
}

void galleryMove(Player *player, int down) {
    size_t count = galleryCount(player);
    choose(player, (player->gallery.chosen + (down ? 1 : count - 1)) % count);
}

void galleryMoveToEnd(Player *player, int last) {
    choose(player, last ? galleryCount(player) - 1 : 0);
}

void galleryPlay(Player *player, int which) {
    (void)which;
    loadChosen(player);
    player->gallery.open = !player->visit.timeline;
}

bool galleryPreviewRuns(const Player *player) {
    return player->now - player->gallery.chosenAt < PREVIEW_SECONDS &&
           player->surface.size.columns >= LIST_COLUMNS + LEAST_PREVIEW_COLUMNS;
}

void galleryTick(Player *player) {
    if (!previewTick(player->visit.timeline)) player->visit.playback.paused = true;
}

static Rect bodyArea(const Player *player) {
    ScreenSize size = player->surface.size;
    int gap = size.rows >= 2 * LEAST_ROWS;
    return (Rect){0, 1 + gap, size.columns, size.rows - 2 - 2 * gap};
}

static Rect listArea(const Player *player) {
    Rect area = bodyArea(player);
    if (area.columns >= LIST_COLUMNS + LEAST_PREVIEW_COLUMNS) area.columns = LIST_COLUMNS;
    return area;
}

static bool startsGroup(const Player *player, size_t index) {
    return index == 0 ||
           strcmp(galleryEntry(player, index).group, galleryEntry(player, index - 1).group) != 0;
}

// The entry's row in the whole list. A group has a heading, and a blank row before that.
static int listRow(const Player *player, size_t index) {
    int row = -2;
    for (size_t i = 0; i <= index; i++)
        row += startsGroup(player, i) ? 3 : 1;
    return row;
}

static int scrolledRows(const Player *player) {
    int rows = listArea(player).rows;
    int all = listRow(player, galleryCount(player) - 1) + 1;
    return clampedInt(listRow(player, player->gallery.chosen) - rows * 2 / 3, 0, all - rows);
}

void galleryClick(Player *player, Spot spot) {
    Rect list = listArea(player);
    if (!rectContains(bodyArea(player), spot.column, spot.row)) return;
    size_t clicked = rectContains(list, spot.column, spot.row) ? 0 : player->gallery.chosen;
    if (rectContains(list, spot.column, spot.row)) {
        int row = spot.row - list.row + scrolledRows(player);
        while (clicked < galleryCount(player) && listRow(player, clicked) != row)
            clicked++;
    }
    if (clicked == player->gallery.chosen) {
        galleryPlay(player, 0);
    } else if (clicked < galleryCount(player)) {
        choose(player, clicked);
    }
}

static void drawList(const Player *player, Grid *grid, Rect list) {
    int row = list.row - scrolledRows(player) - 2;
    for (size_t i = 0; i < galleryCount(player); i++) {
        Demo entry = galleryEntry(player, i);
        row += startsGroup(player, i) ? 3 : 1;
        if (startsGroup(player, i) && rectContains(list, 0, row - 1)) {
            gridText(grid, 1, row - 1, list.columns - 2, ACCENT, entry.group);
        }
        if (!rectContains(list, 0, row)) continue;
        bool chosen = i == player->gallery.chosen;
        Style style = chosen ? (Style){COLOR_AUTO, STYLE_REVERSE | STYLE_BOLD} : PLAIN;
        gridFill(grid, (Rect){1, row, list.columns - 2, 1}, ' ', style);
        gridFormat(grid, 1, row, list.columns - 2, style, "%c %s", chosen ? '>' : ' ', entry.name);
    }
    if (row >= list.row + list.rows && list.row > 1) {
        gridText(grid, 3, list.row + list.rows, list.columns, FAINT, "more below");
    }
}

static void drawPreview(const Player *player, Grid *grid, Rect area) {
    Timeline *timeline = player->visit.timeline;
    if (!timeline) {
        gridParagraphs(grid, area, 0, TROUBLE, player->gallery.failure.message);
        return;
    }
    Rect words = cutBottom(&area, clampedInt(area.rows / 4, 1, 1 + NOTE_ROWS));
    Look look = playerLook(player);
    Rect fit = cameraFit(&timelineWorld(timeline)->settings, area);
    words.row -= area.rows - fit.rows;
    pictureDraw(grid, fit, timeline, &look, &(Error){0});
    gridText(grid, words.column, words.row, words.columns, STRONG,
             textString(&timelineScene(timeline)->title));
    Text note = {0};
    footerSceneNotes(timelineScene(timeline), false, &note);
    gridParagraphs(grid, cutBottom(&words, words.rows - 1), 0, PLAIN, textString(&note));
    textFree(&note);
}

void galleryDraw(const Player *player, Grid *grid) {
    int used = gridText(grid, 1, 0, grid->columns, STRONG, "plummet");
    gridText(grid, used + 3, 0, grid->columns, FAINT,
             "a physics playground: play it, pause it, rewind it, ask it why");
    Rect list = listArea(player);
    drawList(player, grid, list);
    Rect body = bodyArea(player);
    Rect preview = cutRight(&body, body.columns - list.columns);
    if (preview.columns) drawPreview(player, grid, preview);
}
