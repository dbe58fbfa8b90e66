// Snapshots, and the text of the file that keeps a scene's:
//
//     plummet snapshots 1
//
//     frame 6 picture 5x2 ascii colors
//     +-----+
//     | ()  |
//     |_____|
//     +-----+
//     1: 2-3 red bold
#ifndef PLUMMET_CHECK_SNAPSHOT_H
#define PLUMMET_CHECK_SNAPSHOT_H

#include "export/cells.h"
#include "scene/look.h"

enum { SNAPSHOT_FORMAT = 1, MAX_SNAPSHOT_BYTES = 128 << 20, MAX_SNAPSHOT_CELLS = 10000000 };

typedef struct Snapshot {
    int64_t frame;
    bool screen; // the whole screen, not the picture alone
    bool colors; // whether the cells' styles count
    Glyphs glyphs;
    Grid grid;
} Snapshot;

// Zeroed, it is empty.
typedef struct Snapshots {
    LIST(Snapshot) list;
    size_t cells;
} Snapshots;

// The words of the file; each list ends with NULL. The styles are in the order of their bits.
#define SNAPSHOT_HEADER "plummet snapshots "
extern const char *const SNAPSHOT_KIND_WORDS[];
extern const char *const SNAPSHOT_STYLE_WORDS[];

// Adds a blank one, valid until the next is added. NULL on failure, and past the limit of cells.
Snapshot *snapshotsAdd(Snapshots *snapshots, Snapshot heading, ScreenSize size, Error *error);
void snapshotsFree(Snapshots *snapshots);

// Whether they have one size, glyph set and use of colour, and whether their cells agree too.
bool snapshotsComparable(const Snapshot *a, const Snapshot *b);
bool snapshotsMatch(const Snapshot *a, const Snapshot *b);

// Whether a text claims to be such a file, of any version.
bool snapshotsRecognize(const char *text);
// `text` has a terminator after `length` bytes. Free `snapshots` after a failure too.
bool snapshotsRead(Snapshots *snapshots, const char *name, const char *text, size_t length,
                   Error *error);

// Adds a snapshot to a file's text, after the header if the text is empty.
void snapshotWrite(Text *text, const Snapshot *snapshot);
// Its parts, without their newlines: "80x24 ascii colors", "+---+", "|row|", "red bold".
void snapshotWriteShape(Text *text, const Snapshot *snapshot);
void snapshotWriteRule(Text *text, const Snapshot *snapshot);
void snapshotWriteRow(Text *text, const Snapshot *snapshot, int row);
void snapshotWriteStyle(Text *text, Style style);

#endif
