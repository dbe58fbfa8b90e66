#include "player/commands.h"

#include <stdio.h>
#include <string.h>

#include "player/help.h"
#include "player/parts.h"
#include "player/reloading.h"
#include "scene/complete.h"

static bool runGoto(Player *player, const char *when) {
    if (*when) return travelToWhen(player, when);
    playerTell(player, "Go where? Give a frame, a time or an event: 40, 2s, ball.hit[2].");
    return false;
}

static bool runReload(Player *player, const char *argument) {
    (void)argument;
    return reloadingStart(player, true);
}

static bool runHelp(Player *player, const char *argument) {
    (void)argument;
    helpToggle(player, 0);
    return true;
}

static bool runQuit(Player *player, const char *argument) {
    (void)argument;
    savingQuit(player, 0);
    return true;
}

const PromptCommand PROMPT_COMMANDS[] = {
    {"goto", NULL, "WHEN", "go to 40, 2s or a.hit[2]", runGoto},
    {"write", "w", "FILE", "save this frame as a scene", savingWrite},
    {"record", NULL, "FILE", "save the run, to replay", savingRecord},
    {"open", NULL, "SCENE", "play a demo or a file", savingOpen},
    {"reload", NULL, "", "read the file again", runReload},
    {"help", NULL, "", "show the keys", runHelp},
    {"quit", "q", "", "quit", runQuit},
};

const size_t PROMPT_COMMAND_COUNT = COUNT_OF(PROMPT_COMMANDS);

static Line firstWord(const char *line) {
    Line word;
    (void)snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(line, " "), line);
    return word;
}

static const PromptCommand *commandFind(const char *word) {
    for (size_t i = 0; i < PROMPT_COMMAND_COUNT; i++) {
        const PromptCommand *command = &PROMPT_COMMANDS[i];
        if (namesMatch(word, command->name)) return command;
        if (command->shortName && namesMatch(word, command->shortName)) return command;
    }
    return NULL;
}

// The language would suggest one of its own words for a misspelt command.
static const char *misspeltCommand(const char *word) {
    if (wordIndex(word, ACTION_WORDS) >= 0 || wordIndex(word, THING_WORDS) >= 0) return NULL;
    Nearest nearest = {.word = word};
    for (size_t i = 0; ACTION_WORDS[i]; i++)
        nearestOffer(&nearest, ACTION_WORDS[i]);
    for (size_t i = 0; THING_WORDS[i]; i++)
        nearestOffer(&nearest, THING_WORDS[i]);
    for (size_t i = 0; i < PROMPT_COMMAND_COUNT; i++)
        nearestOffer(&nearest, PROMPT_COMMANDS[i].name);
    return nearest.best && commandFind(nearest.best) ? nearest.best : NULL;
}

// A `view` line is the person's own choice, as if made with keys, and no part of the run.
static void runView(Player *player, const char *pairs) {
    Look look = playerLook(player);
    Error error;
    if (timelineAdjustLook(player->visit.timeline, pairs, &look, &error)) {
        if (!namesMatch(look.select, playerLook(player).select)) player->visit.outlook.lent = false;
        playerSetLook(player, &look);
    } else {
        playerComplain(player, &error);
    }
}

static void runLanguage(Player *player, const char *line, const char *word) {
    Timeline *timeline = player->visit.timeline;
    Look before = *timelineLook(timeline);
    Error error;
    bool done = timelineAct(timeline, line, &error);
    if (!done && misspeltCommand(word)) {
        errorSet(&error, ERROR_INPUT, "unknown word \"%s\"; did you mean %s?", word,
                 misspeltCommand(word));
    }
    if (playerActed(player, done, &error)) {
        outlookYield(&player->visit.outlook, &before, timelineLook(timeline));
    }
}

void commandRun(Player *player, const char *line) {
    Line word = firstWord(line);
    const char *rest = line + strlen(word.text);
    const PromptCommand *command = commandFind(word.text);
    if (command) {
        command->run(player, rest + strspn(rest, " "));
    } else if (line[0] >= '0' && line[0] <= '9') {
        runGoto(player, line);
    } else if (namesMatch(word.text, THING_WORDS[THING_VIEW])) {
        runView(player, rest);
    } else {
        runLanguage(player, line, word.text);
    }
}

static void offer(Text *words, const char *typed, const char *word) {
    if (strncmp(word, typed, strlen(typed)) == 0) textPrintf(words, "%s\n", word);
}

bool commandComplete(const Player *player, const char *line, Text *words, size_t *start) {
    const char *space = strchr(line, ' ');
    if (!space) {
        for (size_t i = 0; i < PROMPT_COMMAND_COUNT; i++)
            offer(words, line, PROMPT_COMMANDS[i].name);
        return false;
    }
    const PromptCommand *command = commandFind(firstWord(line).text);
    if (!command) return false;
    const char *typed = space + strspn(space, " ");
    *start = (size_t)(typed - line);
    if (command->run == runGoto)
        *start += completeWhen(timelineStage(player->visit.timeline), typed, words);
    for (size_t i = 0; command->run == savingOpen && i < galleryCount(player); i++) {
        offer(words, typed, galleryEntry(player, i).name);
    }
    return true;
}
