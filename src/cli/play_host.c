#include "cli/play_host.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/files.h"
#include "cli/load.h"

typedef struct Path {
    char text[PATH_MAX + 1]; // so that one cut short is still refused as too long
} Path;

// No shell has seen what is typed at the prompt.
static Path expandHome(const char *typed) {
    const char *home = strncmp(typed, "~/", 2) == 0 ? getenv("HOME") : NULL;
    Path path;
    snprintf(path.text, sizeof path.text, "%s%s", home ? home : "", home ? typed + 1 : typed);
    return path;
}

// Standard input, a pipe or a device would hold up the program, or give nothing a second time.
static bool checkRereadable(const char *name, Error *error) {
    struct stat status;
    bool special = sceneIsFile(name) && stat(name, &status) == 0 && !S_ISREG(status.st_mode);
    if (strcmp(name, "-") != 0 && !special) return true;
    return errorSet(error, ERROR_IO, "%s: only an ordinary file can be read while playing", name);
}

static bool exists(void *context, const char *path) {
    (void)context;
    return fileExists(expandHome(path).text);
}

// Nobody can be asked when a recording is saved on the way out, so the old file gets a new name.
static bool keepEarlier(Host *host, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return true;
    Path copy;
    int number = 0;
    do {
        snprintf(copy.text, sizeof copy.text, "%.*s.~%d~", PATH_MAX - 16, path, ++number);
    } while (access(copy.text, F_OK) == 0);
    char *text;
    size_t length;
    if (!fileRead(path, MAX_SCENE_BYTES, &text, &length, error)) return false;
    bool kept = fileWrite(copy.text, text, length, error);
    free(text);
    if (kept) host->keptAs = number;
    return kept;
}

static bool save(void *context, const char *typed, const char *text, size_t length, Error *error) {
    Host *host = context;
    Path path = expandHome(typed);
    const char *record = optionText(host->arguments, OPTION_RECORD);
    if (record && strcmp(typed, record) == 0 && !host->recorded) {
        if (!keepEarlier(host, path.text, error)) return false;
        host->recorded = true;
    }
    return fileWrite(path.text, text, length, error);
}

static bool load(void *context, const char *typed, Scene *scene, Error *error) {
    const Arguments *arguments = ((Host *)context)->arguments;
    if (typed) {
        Path path = expandHome(typed);
        return checkRereadable(path.text, error) && loadScene(path.text, NULL, scene, error);
    }
    if (arguments->operands.count == 0)
        return errorSet(error, ERROR_INPUT, "there is no file to read again");
    const Words *scripts = &arguments->values[OPTION_SCRIPT];
    for (size_t i = 0; i < scripts->count; i++)
        if (!checkRereadable(scripts->items[i], error)) return false;
    const char *name = arguments->operands.items[0];
    return checkRereadable(name, error) && loadScene(name, arguments, scene, error);
}

// Better now than when the run is over.
static bool checkWritable(const char *path, Error *error) {
    struct stat status;
    Path folder = expandHome(path);
    bool present = stat(folder.text, &status) == 0;
    if (present && S_ISDIR(status.st_mode))
        errno = EISDIR;
    else if (*path && access(present ? folder.text : dirname(folder.text), W_OK) == 0)
        return true;
    return errorSet(error, ERROR_IO, "%s: cannot record there: %s", path, strerror(errno));
}

bool hostConnect(Host *host, PlayerOptions *options, Error *error) {
    const Arguments *arguments = host->arguments;
    options->host.context = host;
    options->host.exists = exists;
    options->host.write = save;
    options->host.load = load;
    options->canSuspend = true;
    options->record = optionText(arguments, OPTION_RECORD);
    if (options->record && !checkWritable(options->record, error)) return false;

    if (arguments->operands.count > 0 && sceneIsFile(arguments->operands.items[0])) {
        options->path = arguments->operands.items[0];
        if (!watcherAdd(&host->watcher, options->path, error)) return false;
    }
    const Words *scripts = &arguments->values[OPTION_SCRIPT];
    for (size_t i = 0; i < scripts->count; i++)
        if (!watcherAdd(&host->watcher, scripts->items[i], error)) return false;
    return true;
}
