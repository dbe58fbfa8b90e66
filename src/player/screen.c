// Composes the whole screen, live or headless.
#include "player/footer.h"
#include "player/help.h"
#include "player/parts.h"
#include "player/status.h"
#include "view/picture.h"

static void drawTooSmall(const Player *player, Grid *grid) {
    if (player->prompt.question) {
        gridParagraphs(grid, gridArea(grid), 0, PLAIN, "Unsaved. Go on? y/n");
        return;
    }
    Text text = {0};
    textPrintf(&text, "Window too small.\nIt needs %dx%d.", LEAST_COLUMNS, LEAST_ROWS);
    bool narrow = grid->columns < (int)sizeof "Window too small";
    gridParagraphs(grid, gridArea(grid), 0, PLAIN, narrow ? "too small" : textString(&text));
    textFree(&text);
}

static void drawFailure(Grid *grid, Rect area, const Error *error) {
    gridFill(grid, area, ' ', PLAIN);
    gridParagraphs(grid, area, 0, TROUBLE, error->message);
}

static void drawScene(const Player *player, Grid *grid) {
    Timeline *timeline = player->visit.timeline;
    Look look = playerLook(player);
    Layout layout = playerLayout(player);
    Error error;
    if (layout.picture.rows && !pictureDraw(grid, layout.picture, timeline, &look, &error)) {
        drawFailure(grid, layout.picture, &error);
    }
    buildingDraw(player, grid);
    pointerDraw(player, grid);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        Rect area = layout.panes[panel];
        if (area.rows && !panelDraw(grid, area, panel, timeline, &look, &error)) {
            drawFailure(grid, area, &error);
        }
    }
    if (layout.panes[PANE_INSPECTOR].rows)
        inspectorDraw(player, grid, layout.panes[PANE_INSPECTOR]);
}

void playerDraw(Player *player, Grid *grid) {
    player->surface.redraw = false;
    player->surface.size = (ScreenSize){grid->columns, grid->rows};
    gridFill(grid, gridArea(grid), ' ', PLAIN);
    if (!layoutFits(player->surface.size)) {
        drawTooSmall(player, grid);
        return;
    }
    if (playerLook(player).help) {
        helpDraw(player, grid);
    } else if (player->gallery.open) {
        galleryDraw(player, grid);
    } else {
        drawScene(player, grid);
    }
    if (!player->gallery.open) statusDraw(player, grid);
    footerDraw(player, grid);
}

void playerDrawTimeline(Timeline *timeline, int glyphs, bool playing, Grid *grid) {
    Player player = {
        .options.unicode = true,
        .visit = {.timeline = timeline, .playback = {.paused = !playing, .running = playing}},
    };
    player.visit.playback.metronome = metronomeStart(SCREEN_RATE, 0);
    Look look = playerLook(&player);
    if (glyphs >= 0) look.glyphs = (uint8_t)glyphs;
    playerSetLook(&player, &look);
    playerDraw(&player, grid);
}
