// The list of scenes, beside a live preview of the chosen one.
#ifndef PLUMMET_PLAYER_GALLERY_H
#define PLUMMET_PLAYER_GALLERY_H

#include "player/player.h"
#include "scene/demos.h"
#include "view/grid.h"

typedef struct Gallery {
    bool open;
    bool visited; // so Esc leads back to it
    size_t chosen;
    double chosenAt;
    Error failure; // why the chosen scene has no preview
} Gallery;

// The host's scenes, then the demos.
size_t galleryCount(const Player *player);
Demo galleryEntry(const Player *player, size_t index);
// galleryCount where none has the name.
size_t galleryFind(const Player *player, const char *name);
bool galleryLoad(const Player *player, size_t index, Scene *scene, Error *error);

void galleryOpen(Player *player);
bool galleryPreviewRuns(const Player *player);
void galleryTick(Player *player);
void galleryClick(Player *player, Spot spot);
void galleryDraw(const Player *player, Grid *grid);

void galleryMove(Player *player, int down);
void galleryMoveToEnd(Player *player, int last);
void galleryPlay(Player *player, int which);

#endif
