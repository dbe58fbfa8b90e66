// What the prompt takes besides lines of the scene language.
#ifndef PLUMMET_PLAYER_COMMANDS_H
#define PLUMMET_PLAYER_COMMANDS_H

#include "player/prompt.h"

typedef struct PromptCommand {
    const char *name;
    const char *shortName; // may be NULL
    const char *argument;
    const char *help;
    Answer *run;
} PromptCommand;

extern const PromptCommand PROMPT_COMMANDS[];
extern const size_t PROMPT_COMMAND_COUNT;

// Runs a command, or does a line of the language.
void commandRun(Player *player, const char *line);
// Adds the completions that commands offer. True where the language has none to add; they then
// replace the line from `*start`.
bool commandComplete(const Player *player, const char *line, Text *words, size_t *start);

#endif
