#include "player/mouse.h"

#include "player/footer.h"
#include "player/keys.h"
#include "player/looking.h"
#include "player/parts.h"
#include "player/status.h"

enum { WHEEL_LINES = 3 };

static bool over(Rect area, Spot spot) {
    return rectContains(area, spot.column, spot.row);
}

static void scrub(Player *player, int column) {
    playbackPause(player);
    travelTo(player, statusFrameAt(player, column));
}

static void turnWheel(Player *player, const Layout *layout, Spot spot, bool down) {
    if (over(layout->status, spot)) {
        travelStep(player, down);
    } else if (over(layout->panes[PANE_INSPECTOR], spot)) {
        inspectorMove(player, down);
    } else if (over(layout->panes[PANEL_EXPLAIN], spot)) {
        lookingScrollBy(player, down ? WHEEL_LINES : -WHEEL_LINES);
    } else if (over(layout->picture, spot)) {
        lookingZoomAt(player, spot, down);
    }
}

static void pressInPicture(Player *player, Spot spot, Button button) {
    Pointer *pointer = &player->visit.pointer;
    pointerLetGo(player);
    pointer->byKeys = false;
    pointer->placed = true;
    pointer->spot = spot;
    if (button != BUTTON_LEFT) {
        if (button == BUTTON_RIGHT && pointerBody(player))
            lookingSelect(player, pointerBody(player));
        pointer->drag = DRAG_PAN;
    } else if (player->visit.building.tool) {
        buildingUse(player, 0);
        if (player->visit.building.started) pointer->drag = DRAG_TOOL;
    } else {
        pointerPress(player);
    }
}

static void pressInScene(Player *player, const Input *input, Spot spot) {
    Layout layout = playerLayout(player);
    if (input->button == BUTTON_WHEEL_UP || input->button == BUTTON_WHEEL_DOWN) {
        turnWheel(player, &layout, spot, input->button == BUTTON_WHEEL_DOWN);
    } else if (over(layout.picture, spot)) {
        pressInPicture(player, spot, input->button);
    } else if (over(statusBar(player), spot)) {
        pointerLetGo(player);
        player->visit.pointer.span = statusSpan(player);
        player->visit.pointer.drag = DRAG_SCRUB;
        scrub(player, spot.column);
    } else if (over(layout.panes[PANE_INSPECTOR], spot)) {
        inspectorClick(player, spot.row);
    }
}

static void pressHint(Player *player, const Key *key, int which) {
    if (key->run == steeringPress) {
        pointerLetGo(player);
        player->visit.pointer.drag = DRAG_ARROW;
        player->visit.pointer.arrow = (Arrow)which;
        steeringGrip(player, (Arrow)which);
    } else if (key->tool) {
        buildingArm(player, key->tool);
    } else {
        keyRun(player, key, which);
    }
}

static void press(Player *player, const Input *input, Spot spot) {
    int which = 0;
    const Key *hint = input->button == BUTTON_LEFT ? footerHintAt(player, spot, &which) : NULL;
    unsigned situation = keySituation(player);
    bool wheel = input->button == BUTTON_WHEEL_UP || input->button == BUTTON_WHEEL_DOWN;
    player->notice.text[0] = '\0';
    if (hint) {
        pressHint(player, hint, which);
    } else if (situation & IN_SCENE) {
        pressInScene(player, input, spot);
    } else if (wheel) {
        keyPress(player, input->button == BUTTON_WHEEL_UP ? CODE_UP : CODE_DOWN);
    } else if (situation & IN_GALLERY) {
        galleryClick(player, spot);
    }
}

static void move(Player *player, Spot spot) {
    Pointer *pointer = &player->visit.pointer;
    if (pointer->drag == DRAG_SCRUB) {
        scrub(player, spot.column);
    } else if (pointer->drag == DRAG_PAN) {
        lookingPanBy(player, pointer->spot.column - spot.column, pointer->spot.row - spot.row);
        pointer->spot = spot;
    } else if (pointer->drag != DRAG_ARROW &&
               (pointer->drag != DRAG_NONE || over(playerLayout(player).picture, spot))) {
        pointer->byKeys = false;
        pointerMoveTo(player, spot);
    }
}

void mouseRelease(Player *player) {
    Pointer *pointer = &player->visit.pointer;
    Drag drag = pointer->drag;
    if (drag == DRAG_ARROW) steeringRelease(player, pointer->arrow);
    if (drag == DRAG_TOOL) buildingEndDrag(player);
    if (drag == DRAG_SCRUB) pointer->drag = DRAG_NONE;
    if (drag != DRAG_NONE) pointerRelease(player);
}

void mouseHandle(Player *player, const Input *input) {
    Spot spot = {input->column, input->row};
    const Pointer *pointer = &player->visit.pointer;
    if (input->stroke == STROKE_PRESS) {
        press(player, input, spot);
        return;
    }
    // Motion with no button means that a release was lost.
    bool lost = input->stroke == STROKE_MOVE && input->button == BUTTON_NONE;
    if (lost) mouseRelease(player);
    bool dragging =
        pointer->drag != DRAG_NONE && !(pointer->byKeys && input->stroke != STROKE_MOVE);
    if ((keySituation(player) & IN_SCENE) && (dragging || input->stroke == STROKE_MOVE)) {
        move(player, spot);
    }
    if (input->stroke == STROKE_RELEASE) mouseRelease(player);
}
