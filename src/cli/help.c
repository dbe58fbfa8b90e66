// --help and --version.
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "scene/scene.h"

enum { HELP_COLUMN = 26 };

static const char SAMPLE_SCENE[] =
    "\nA scene is a text file, such as this one; plummet show NAME prints others:\n"
    "  world units=m/s gravity=9.8\n"
    "  ball a x=5 y=10 radius=0.5 speed=3 direction=0\n"
    "  at 1s expect a.y=5.1 within=1e-6\n"
    "  at 1s snapshot\n";

static void addEntry(Text *text, size_t start, const char *help) {
    int used = (int)(text->length - start);
    if (used + 2 > HELP_COLUMN) {
        textAdd(text, "\n");
        used = 0;
    }
    textPrintf(text, "%*s%s\n", HELP_COLUMN - used, "", help);
}

static void addOption(Text *text, const Option *option) {
    textPrintf(text, "--%s", option->name);
    for (const char *const *word = option->choices; word && *word; word++)
        textPrintf(text, "%c%s", word == option->choices ? ' ' : '|', *word);
    if (option->value && !option->choices) textPrintf(text, " %s", option->value);
}

static void addOptions(Text *text, const Command *command) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!commandTakes(command, id)) continue;
        size_t start = text->length;
        textAdd(text, "  ");
        if (OPTIONS[id].letter) textPrintf(text, "-%c, ", OPTIONS[id].letter);
        addOption(text, &OPTIONS[id]);
        addEntry(text, start, OPTIONS[id].help);
    }
}

static void addCommand(Text *text, const Command *command) {
    const char *operands = OPERANDS_WORDS[command->operands];
    textPrintf(text, "%s%s%s", command->name, operands[0] ? " " : "", operands);
}

static void addUsage(Text *text, const Command *command) {
    textAdd(text, "Usage: plummet ");
    addCommand(text, command);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!(command->required & ONLY(id))) continue;
        textAdd(text, " ");
        addOption(text, &OPTIONS[id]);
    }
    textPrintf(text, "\n%s.\n\nOptions:\n", command->help);
    addOptions(text, command);
    textPrintf(text, "\nExample:\n  plummet %s\n", command->example);
    if (command->run == commandTest) textAdd(text, SAMPLE_SCENE);
}

static void addOverview(Text *text) {
    textAdd(text, "Usage: plummet [SCENE] [OPTION...]\n"
                  "       plummet COMMAND ... [OPTION...]\n"
                  "A physics playground for the terminal. With no arguments it opens the gallery.\n"
                  "SCENE is the name of a demo, a file, or - for standard input.\n\nCommands:\n");
    for (const Command *command = COMMANDS; command->name; command++) {
        size_t start = text->length;
        textAdd(text, "  ");
        addCommand(text, command);
        addEntry(text, start, command->help);
    }
    textAdd(text, "\nOptions for playing (plummet help COMMAND shows the others):\n");
    addOptions(text, COMMANDS);
    textAdd(text, SAMPLE_SCENE);
    textAdd(text, "\nExit status: 0 fine, 1 a test failed, 2 bad usage, scene or file.\n"
                  "The manual: man plummet, man plummet-scene. While playing, press ? for keys.\n");
}

Status commandHelp(const Arguments *arguments, Error *error) {
    const Command *topic = arguments->command == COMMANDS ? NULL : arguments->command;
    if (topic && topic->run == commandHelp) {
        const char *name = arguments->operands.count ? arguments->operands.items[0] : NULL;
        topic = name ? commandFind(name) : NULL;
        if (name && !topic)
            return statusOf(errorUnknown(error, "command", name, nearestCommand(name)));
    }

    Text text = {0};
    if (optionText(arguments, OPTION_VERSION))
        textPrintf(&text, "plummet %s (scene format %d, engine revision %d)\n", VERSION,
                   SCENE_FORMAT, ENGINE_REVISION);
    else if (topic)
        addUsage(&text, topic);
    else
        addOverview(&text);
    return statusOf(outputFinish(&text, true, error));
}
