#include "check/screen.h"

#include "player/player.h"
#include "view/picture.h"

bool screenDraw(Grid *grid, Timeline *timeline, ScreenSize size, Glyphs glyphs, Shown shown,
                Error *error) {
    if (!gridReset(grid, size.columns, size.rows, error)) return false;
    if (shown == SHOWN_PICTURE) {
        Look look = *timelineLook(timeline);
        look.glyphs = (uint8_t)glyphs;
        return pictureDraw(grid, gridArea(grid), timeline, &look, error);
    }
    playerDrawTimeline(timeline, (int)glyphs, shown == SHOWN_PLAYING, grid);
    return true;
}
