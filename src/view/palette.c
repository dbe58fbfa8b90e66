#include "view/palette.h"

enum { ANSI_RED = 1, ANSI_GREEN, ANSI_YELLOW, ANSI_BLUE, ANSI_MAGENTA, ANSI_CYAN };

static const Tint TINTS[COLOR_COUNT] = {
    [COLOR_AUTO] = {TINT_OF_TEXT, TINT_OF_TEXT, TINT_OF_TEXT},
    [COLOR_OF_RED] = {203, ANSI_RED, 0xff5f5f},
    [COLOR_OF_ORANGE] = {208, ANSI_YELLOW, 0xff8700},
    [COLOR_OF_YELLOW] = {178, ANSI_YELLOW, 0xd7af00},
    [COLOR_OF_GREEN] = {34, ANSI_GREEN, 0x00af00},
    [COLOR_OF_CYAN] = {37, ANSI_CYAN, 0x00afaf},
    [COLOR_OF_BLUE] = {33, ANSI_BLUE, 0x0087ff},
    [COLOR_OF_PURPLE] = {99, ANSI_MAGENTA, 0x875fff},
    [COLOR_OF_MAGENTA] = {164, ANSI_MAGENTA, 0xd700d7},
    [COLOR_OF_PINK] = {205, ANSI_MAGENTA, 0xff5faf},
    [COLOR_OF_BROWN] = {137, ANSI_YELLOW, 0xaf875f},
    [COLOR_OF_WHITE] = {TINT_OF_TEXT, TINT_OF_TEXT, TINT_OF_TEXT},
    [COLOR_OF_GRAY] = {244, TINT_OF_TEXT, 0x808080},
    [COLOR_OF_BLACK] = {TINT_OF_TEXT, TINT_OF_TEXT, TINT_OF_TEXT},
};

Tint paletteTint(Color color) {
    return TINTS[color];
}

Color paletteInTurn(size_t turn) {
    static const Color TURNS[COLORS_IN_TURN] = {COLOR_OF_BLUE,  COLOR_OF_ORANGE, COLOR_OF_GREEN,
                                                COLOR_OF_PINK,  COLOR_OF_CYAN,   COLOR_OF_RED,
                                                COLOR_OF_PURPLE};
    return TURNS[turn % COLORS_IN_TURN];
}

Color paletteOfBody(const Body *body) {
    if (body->color != COLOR_AUTO) return (Color)body->color;
    return body->fixed ? COLOR_OF_GRAY : paletteInTurn(body->id - ID_FIRST_THING);
}

Color paletteOfDensity(double share) {
    if (share < 0.5) return COLOR_OF_BLUE;
    return share < 0.875 ? COLOR_OF_CYAN : COLOR_OF_GREEN;
}
