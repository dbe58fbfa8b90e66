#include "term/watcher.h"

#include <math.h>
#include <unistd.h>

static const double SETTLE_SECONDS = 0.05; // an editor saves in several steps
static const double LOOK_SECONDS = 0.5;

#ifdef __linux__
#include <sys/inotify.h>

static int openNotifier(void) {
    return inotify_init1(IN_NONBLOCK);
}

// The file and not its folder, whose other files would wake the program.
static bool subscribe(int notifier, const char *path) {
    return inotify_add_watch(notifier, path,
                             IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF | IN_DELETE_SELF) >= 0;
}
#else
static int openNotifier(void) {
    return -1;
}

static bool subscribe(int notifier, const char *path) {
    (void)notifier, (void)path;
    return false;
}
#endif

static bool sameVersion(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

Watcher watcherStart(void) {
    return (Watcher){.notifier = -1, .nextLook = INFINITY};
}

void watcherFree(Watcher *watcher) {
    if (watcher->notifier >= 0) close(watcher->notifier);
    listFree(&watcher->files);
}

bool watcherAdd(Watcher *watcher, const char *path, Error *error) {
    WatchedFile file = {.path = path};
    // A pipe, as in `plummet <(generate)`, cannot be read again.
    if (stat(path, &file.seen) != 0 || !S_ISREG(file.seen.st_mode)) return true;
    if (watcher->notifier < 0) watcher->notifier = openNotifier();
    if (!subscribe(watcher->notifier, path)) watcher->nextLook = 0;
    return listPush(&watcher->files, file) || errorOutOfMemory(error);
}

bool watcherSawChange(Watcher *watcher, double now) {
    char events[4096];
    if (watcher->notifier >= 0 && read(watcher->notifier, events, sizeof events) > 0)
        watcher->nextLook = now + SETTLE_SECONDS;
    if (now < watcher->nextLook) return false;

    bool changed = false;
    watcher->nextLook = INFINITY;
    for (size_t i = 0; i < watcher->files.count; i++) {
        WatchedFile *file = &watcher->files.items[i];
        // Saving may have put a new file under the name, or none as yet.
        if (!subscribe(watcher->notifier, file->path)) watcher->nextLook = now + LOOK_SECONDS;
        struct stat present;
        if (stat(file->path, &present) != 0 || sameVersion(&present, &file->seen)) continue;
        file->seen = present;
        changed = true;
    }
    return changed;
}
