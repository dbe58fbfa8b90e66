#include "player/footer.h"

#include <string.h>

#include "player/hints.h"
#include "player/parts.h"

typedef struct Footer {
    Text words;
    Style style;
    Rect wordsArea, hints, prompt;
} Footer;

static bool isAboutTheFlaw(const char *note) {
    return strncmp(note, "Flaw:", strlen("Flaw:")) == 0 ||
           strncmp(note, "Cure:", strlen("Cure:")) == 0;
}

void footerSceneNotes(const Scene *scene, bool flaws, Text *text) {
    for (const char *note = textString(&scene->notes); *note; note += strcspn(note, "\n") + 1) {
        if (isAboutTheFlaw(note) != flaws) continue;
        if (text->length) textAdd(text, flaws ? "\n" : " ");
        textAddBytes(text, note, strcspn(note, "\n"));
    }
}

static void addNote(const Player *player, Text *text) {
    Timeline *timeline = player->visit.timeline;
    if (playerLook(player).ghost) footerSceneNotes(timelineScene(timeline), true, text);
    if (text->length) return;
    const char *timed = timelineNote(timeline, NULL);
    if (timed) {
        textAdd(text, timed);
    } else {
        footerSceneNotes(timelineScene(timeline), false, text);
    }
}

static int rowsOf(const Text *text, int columns) {
    return text->length ? gridParagraphs(NULL, (Rect){0, 0, columns, 0}, 0, PLAIN, textString(text))
                        : 0;
}

int footerNoteRows(const Player *player) {
    Text note = {0};
    addNote(player, &note);
    int rows = rowsOf(&note, player->surface.size.columns);
    textFree(&note);
    Look look = playerLook(player);
    return look.tools || look.inspector ? rows + 1 : rows;
}

// What has to be read in full, even if it covers some of the picture.
static bool addMessage(const Player *player, unsigned situation, Footer *footer) {
    const char *message = NULL;
    footer->style = STRONG;
    if (situation & IN_QUESTION) {
        textPrintf(&footer->words, "%s (y/n)", player->prompt.asked);
        return true;
    }
    if (player->notice.text[0]) {
        message = player->notice.text;
        if (player->notice.trouble) footer->style = TROUBLE;
    } else if (situation & IN_SCENE) {
        message = buildingAdvice(player);
        if (!message) footer->style = TROUBLE;
        if (!message) message = timelineDivergence(player->visit.timeline);
    }
    if (message) textAdd(&footer->words, message);
    return message != NULL;
}

static Footer footerMake(const Player *player) {
    ScreenSize size = player->surface.size;
    unsigned situation = keySituation(player);
    bool covered = player->gallery.open || playerLook(player).help;
    Rect area = covered ? (Rect){0, size.rows - 1, size.columns, 1} : playerLayout(player).footer;
    Footer footer = {0};
    bool urgent = addMessage(player, situation, &footer);
    if (situation & IN_PROMPT) footer.prompt = cutBottom(&area, 1);
    if (!urgent && (situation & IN_PROMPT)) {
        footer.style = PLAIN;
        promptSuggest(player, &footer.words);
    } else if (!urgent && !covered) {
        footer.style = PLAIN;
        addNote(player, &footer.words);
    }

    int rows = rowsOf(&footer.words, size.columns);
    int leastHints = (situation & (WITH_TOOLS | WITH_INSPECTOR)) && area.rows > 2 ? 2 : 1;
    int mostHints = situation & IN_SCENE ? 2 : 1;
    footer.hints = cutBottom(&area, clampedInt(area.rows - rows, leastHints, mostHints));
    if (urgent && rows > area.rows) {
        int bottom = area.row + area.rows;
        area.rows = clampedInt(rows, 0, bottom - 1);
        area.row = bottom - area.rows;
    }
    footer.wordsArea = area;
    return footer;
}

void footerDraw(const Player *player, Grid *grid) {
    Footer footer = footerMake(player);
    gridFill(grid, footer.wordsArea, ' ', PLAIN);
    gridParagraphs(grid, footer.wordsArea, 0, footer.style, textString(&footer.words));
    hintsDraw(player, grid, footer.hints);
    if (footer.prompt.rows) promptDraw(&player->prompt, grid, footer.prompt);
    textFree(&footer.words);
}

const Key *footerHintAt(const Player *player, Spot spot, int *which) {
    Footer footer = footerMake(player);
    textFree(&footer.words);
    return hintsFind(player, footer.hints, spot, which);
}
