// The player's parts, each with a small state of its own, and what they all use.
#ifndef PLUMMET_PLAYER_PARTS_H
#define PLUMMET_PLAYER_PARTS_H

#include "player/building.h"
#include "player/gallery.h"
#include "player/holding.h"
#include "player/inspector.h"
#include "player/layout.h"
#include "player/outlook.h"
#include "player/playback.h"
#include "player/pointer.h"
#include "player/prompt.h"
#include "player/saving.h"
#include "player/steering.h"
#include "player/travel.h"
#include "timeline/timeline.h"

// Bold would make the accent too pale for a light background.
#define ACCENT ((Style){COLOR_OF_CYAN, 0})
#define TROUBLE ((Style){COLOR_OF_RED, STYLE_BOLD})

// A message that stands in for the scene's note until the next key.
typedef struct Notice {
    char text[ERROR_MESSAGE_SIZE];
    bool trouble;
    double since;
} Notice;

// A scene being played. It starts afresh with each scene.
typedef struct Visit {
    Timeline *timeline;
    Playback playback;
    Travel travel;
    Outlook outlook;
    Steering steering;
    Pointer pointer;
    Building building;
    Inspector inspector;
    Saving saving;
} Visit;

// What the player knows of its terminal.
typedef struct Surface {
    ScreenSize size;
    char link[48];
    bool redraw, quit, suspend;
} Surface;

struct Player {
    PlayerOptions options;
    double now;
    Surface surface;
    Visit visit; // in the gallery, the preview
    Gallery gallery;
    Holding holding;
    Prompt prompt;
    Notice notice;
};

const World *playerWorld(const Player *player);
int64_t playerFrame(const Player *player);
Layout playerLayout(const Player *player);
// The look on screen, and the person's changes to it.
Look playerLook(const Player *player);
void playerSetLook(Player *player, const Look *look);

// Does a line of the language at the present frame. A mistake is shown, and gives false.
__attribute__((format(printf, 2, 3))) bool playerAct(Player *player, const char *format, ...);
// Follows every act, with its result.
bool playerActed(Player *player, bool done, const Error *error);

__attribute__((format(printf, 2, 3))) void playerTell(Player *player, const char *format, ...);
// Both return false.
bool playerComplain(Player *player, const Error *error);
bool playerRefuse(Player *player, const char *reason);

// Ends the present visit and starts one on `timeline`, which it takes over and which may be NULL.
void playerVisit(Player *player, Timeline *timeline);
// The host's clock, or a time that stands still where it has none.
double playerClock(const Player *player);

#endif
