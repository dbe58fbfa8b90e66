#include "player/prompt.h"

#include <stdio.h>
#include <string.h>

#include "player/commands.h"
#include "player/parts.h"
#include "scene/complete.h"

void promptOpenWith(Player *player, const char *text) {
    steeringLetGo(player);
    player->prompt.open = true;
    player->prompt.turn = 0;
    editorStart(&player->prompt.editor, text);
}

// A change that shows in this scene: half the gravity that its subject feels, or else a little.
static Line exampleChange(const Player *player) {
    const World *world = playerWorld(player);
    Look look = playerLook(player);
    const Body *body = lookSubject(&look, world);
    double gravity = body ? bodyGravity(body, &world->settings) : world->settings.gravity;
    Line example;
    (void)snprintf(example.text, sizeof example.text, "%s.gravity=%s",
                   body && body->ownGravity ? body->name : THING_WORDS[THING_WORLD],
                   gravity != 0 ? numberShort(gravity / 2, 2).text : "1m/s2");
    return example;
}

void promptOpen(Player *player, int which) {
    (void)which;
    promptOpenWith(player, "");
}

void promptOpenFork(Player *player, int which) {
    (void)which;
    if (timelineForkText(player->visit.timeline, NULL)) {
        if (playerAct(player, "fork none")) playerTell(player, "The fork is gone.");
        return;
    }
    promptOpenWith(player, "fork ");
    bool over = playerFrame(player) > 0 && timelineIdle(player->visit.timeline);
    playerTell(player, "%sWhat differs from here on? Try  %s  or  world.rate=60",
               over ? "Everything has come to rest. To fork from the start: Esc, Home, f.\n" : "",
               exampleChange(player).text);
}

void promptOpenWrite(Player *player, int which) {
    (void)which;
    promptOpenWith(player, "write ");
    const char *path = savingPath(player);
    if (*path) {
        playerTell(player, "Enter replaces %s with a scene that starts now; or type another name.",
                   path);
    } else {
        playerTell(player, "Type a name for the file, such as mine.scene.");
    }
}

void promptCancel(Player *player, int which) {
    (void)which;
    player->prompt.open = false;
    player->prompt.question = NULL;
}

void promptEnter(Player *player, int which) {
    Editor *editor = &player->prompt.editor;
    promptCancel(player, which);
    Line line = editor->line;
    char *text = line.text + strspn(line.text, " :");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        text[--length] = '\0';
    if (!length) return;
    editorRemember(editor);
    commandRun(player, text);
}

void promptType(Player *player, const Input *input) {
    Prompt *prompt = &player->prompt;
    prompt->turn = 0;
    if (input->code == CODE_BACKSPACE && !prompt->editor.line.text[0]) {
        promptCancel(player, 0);
        return;
    }
    if (input->kind == INPUT_KEY && editorEdit(&prompt->editor, input)) return;
    if (input->modifiers & (MODIFIER_CONTROL | MODIFIER_ALT)) return;
    bool breaksLine = input->code == '\n' || input->code == '\r' || input->code == CODE_ENTER;
    if (!editorType(&prompt->editor, breaksLine ? ' ' : input->code)) {
        playerTell(player, "The line is full: it holds %d bytes.", LINE_SIZE - 1);
    }
}

void promptRecall(Player *player, int newer) {
    player->prompt.turn = 0;
    editorRecall(&player->prompt.editor, !newer);
}

// Adds the completions, one a line, and returns where in `typed` they start.
static size_t completions(const Player *player, const char *typed, Text *words) {
    size_t start = 0;
    if (commandComplete(player, typed, words, &start)) return start;
    return completeLine(timelineStage(player->visit.timeline), typed, words);
}

static Line beforeCursor(const Editor *editor) {
    Line line = editor->line;
    line.text[editor->cursor] = '\0';
    return line;
}

static const char *nextLine(const char *line) {
    const char *end = strchr(line, '\n');
    return end ? end + 1 : line + strlen(line);
}

// How many bytes, in whole characters, all the lines begin with.
static size_t sharedLength(const char *words) {
    size_t length = strcspn(words, "\n");
    for (const char *word = words; *word; word = nextLine(word)) {
        while (strncmp(word, words, length) != 0)
            length--;
    }
    while (length && ((unsigned char)words[length] & 0xC0) == 0x80)
        length--;
    return length;
}

// The first Tab types as much as is certain; further ones go round the choices.
static void complete(Prompt *prompt, size_t start, const char *words) {
    Editor *editor = &prompt->editor;
    bool single = !*nextLine(words);
    size_t shared = sharedLength(words);
    if (!prompt->turn && (single || shared > editor->cursor - start)) {
        editorReplace(editor, start, words, shared);
        if (single && shared && !strchr(".= ", words[shared - 1])) editorType(editor, ' ');
        return;
    }
    const char *word = words;
    for (size_t i = 0; i < prompt->turn; i++)
        word = *nextLine(word) ? nextLine(word) : words;
    editorReplace(editor, start, word, strcspn(word, "\n"));
    prompt->turn++;
}

void promptComplete(Player *player, int which) {
    (void)which;
    Prompt *prompt = &player->prompt;
    if (!prompt->turn) prompt->stem = beforeCursor(&prompt->editor);
    Text words = {0};
    size_t start = completions(player, prompt->stem.text, &words);
    if (words.length) complete(prompt, start, textString(&words));
    textFree(&words);
}

void promptSuggest(const Player *player, Text *text) {
    const Prompt *prompt = &player->prompt;
    Line typed = prompt->turn ? prompt->stem : beforeCursor(&prompt->editor);
    if (!typed.text[0] && !prompt->turn) {
        textPrintf(text, "Try  set %s  or  ball b  or  goto 2s  or  write FILE",
                   exampleChange(player).text);
        return;
    }
    Text words = {0};
    completions(player, typed.text, &words);
    for (const char *word = textString(&words); *word; word = nextLine(word)) {
        textAddBytes(text, word, strcspn(word, "\n"));
        textAdd(text, "  ");
    }
    textFree(&words);
}

void promptAsk(Player *player, const char *question, Answer *answer, const char *argument) {
    Prompt *prompt = &player->prompt;
    prompt->question = answer;
    (void)snprintf(prompt->asked, sizeof prompt->asked, "%s", question);
    (void)snprintf(prompt->argument.text, LINE_SIZE, "%s", argument);
}

void promptAnswerYes(Player *player, int which) {
    Answer *answer = player->prompt.question;
    Line argument = player->prompt.argument;
    promptCancel(player, which);
    answer(player, argument.text);
}

void promptDraw(const Prompt *prompt, Grid *grid, Rect line) {
    Line before = beforeCursor(&prompt->editor);
    const char *shown = before.text;
    const char *end = shown + prompt->editor.cursor;
    for (int width = stringWidth(shown); shown < end && width > line.columns - 3;) {
        width -= codeWidth(utf8Next(&shown, end));
    }
    int column = line.column + gridText(grid, line.column, line.row, 1, STRONG, ":");
    column += gridText(grid, column, line.row, line.columns, PLAIN, shown);

    const char *after = prompt->editor.line.text + prompt->editor.cursor;
    char under[UTF8_MAX + 1] = " ";
    if (*after) utf8Encode(utf8Next(&after, after + strlen(after)), under);
    column += gridText(grid, column, line.row, 2, (Style){COLOR_AUTO, STYLE_REVERSE}, under);
    gridText(grid, column, line.row, line.column + line.columns - column, PLAIN, after);
}
