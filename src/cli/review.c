#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/suite.h"

// The player takes over the signals and the locale, so it gets a process of its own.
static bool openInPlayer(const Suite *suite, const char *path, int64_t frame, Error *error) {
    pid_t child = fork();
    if (child < 0) return errorSet(error, ERROR_IO, "cannot start the player: %s", strerror(errno));
    if (child > 0) {
        waitpid(child, NULL, 0);
        return true;
    }
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRId64, frame);
    const char *when = digits;
    Arguments play = {.command = COMMANDS, .operands = {&path, .count = 1}};
    play.values[OPTION_AT] = (Words){&when, .count = 1};
    play.values[OPTION_SET] = suite->arguments->values[OPTION_SET];
    play.values[OPTION_SCRIPT] = suite->arguments->values[OPTION_SCRIPT];
    if (commandPlay(&play, error) != STATUS_OK && error->kind != ERROR_NONE) outputError(error);
    _exit(0);
}

// The first letter of the answer; 'q' at the end of the input.
static char ask(const Outcome *outcome) {
    fprintf(stderr, "%s[s]kip, %s[q]uit? ", outcome->shot != NO_SHOT ? "[a]ccept, " : "",
            outcome->frame != AT_EVENT ? "[o]pen in the player, " : "");
    char *line = NULL, letter = 'q';
    size_t size;
    if (getline(&line, &size, stdin) > 0) letter = (char)(line[strspn(line, " ")] | 0x20);
    free(line);
    if (!isatty(STDIN_FILENO) || feof(stdin)) fputc('\n', stderr);
    return letter;
}

static bool reviewOutcome(Suite *suite, Outcome *outcome, const char *path, Error *error) {
    Text text = {0};
    reportOutcome(&text, outcome);
    fputs(textString(&text), stderr);
    textFree(&text);
    for (;;) {
        char answer = ask(outcome);
        bool accepted = (answer == 'a' || answer == 'y') && outcome->shot != NO_SHOT;
        if (accepted) outcome->result = RESULT_UPDATED;
        if (answer == 'q') suite->mode = MODE_JUDGE;
        if (accepted || answer == 'q' || answer == 's' || answer == 'n') return true;
        if (answer == 'o' && outcome->frame != AT_EVENT &&
            !openInPlayer(suite, path, outcome->frame, error))
            return false;
    }
}

bool reviewTrial(Suite *suite, Trial *trial, const char *path, Error *error) {
    for (size_t i = 0; i < trial->outcomes.count && suite->mode == MODE_REVIEW; i++)
        if (trial->outcomes.items[i].result == RESULT_FAILED &&
            !reviewOutcome(suite, &trial->outcomes.items[i], path, error))
            return false;
    return true;
}
