// Whatever the snapshot reader accepts must be written as text that reads back the same.
#include <string.h>

#include "check/diff.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) abort();
}

static void checkRoundTrip(const Snapshots *snapshots) {
    Text text = {0};
    Snapshots again = {0};
    Error error;
    const Snapshot *items = snapshots->list.items;
    for (size_t i = 0; i < snapshots->list.count; i++)
        snapshotWrite(&text, &items[i]);
    require(snapshotsRead(&again, "again", textString(&text), text.length, &error));
    require(again.list.count == snapshots->list.count);
    for (size_t i = 0; i < again.list.count; i++) {
        require(snapshotsMatch(&items[i], &again.list.items[i]));
        if (!snapshotsMatch(&items[0], &items[i])) diffWrite(&text, &items[0], &items[i]);
    }
    require(strlen(textString(&text)) == text.length && !strchr(textString(&text), '\033'));
    snapshotsFree(&again);
    textFree(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text != NULL);
    memcpy(text, data, size);
    Snapshots snapshots = {0};
    Error error;
    if (snapshotsRead(&snapshots, "fuzz", text, size, &error) && snapshots.list.count > 0)
        checkRoundTrip(&snapshots);
    snapshotsFree(&snapshots);
    free(text);
    return 0;
}
