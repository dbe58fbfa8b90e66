// What every part of the reader shares: the stage that it works on, and how it refuses.
#ifndef PLUMMET_SCENE_READER_H
#define PLUMMET_SCENE_READER_H

#include "scene/document.h"
#include "scene/properties.h"
#include "scene/syntax.h"

// A script is tried once without stepping, so that its mistakes show before it runs.
typedef struct Rehearsal {
    Marked removed; // marking is quicker than really removing
    size_t removals;
    bool forgiving; // a line may name what was removed, or add a name again
    bool guessed;   // a name in the line under way has a value that only the run can know
} Rehearsal;

enum { MAX_COUNTERS = 6, MAX_OWN_WAITS = 32 };

// The counters of a `for`.
typedef struct Scope {
    int count;
    Slice names[MAX_COUNTERS];
    double values[MAX_COUNTERS];
} Scope;

typedef struct KeyNames {
    int count;
    const char *items[MAX_OWN_WAITS];
} KeyNames;

// The thing whose keys a line is setting, as its own formulas see it. A `set` sees it as it was
// before the line. A thing that is being made sees what the try before made of it.
typedef struct Own {
    Target known;
    bool untried;
    bool broken;     // the try before was refused, so only its plain fields can be read
    KeyNames waited; // keys that lacked one of its values in the try before...
    KeyNames waits;  // ...and in this one
    Slice lacking;   // the first such value
} Own;

typedef struct Loading Loading;

struct Reader {
    const Scene *scene; // whose text is being read; NULL for a text with no place
    Stage *stage;
    Rehearsal *rehearsal; // NULL in earnest
    bool trusting;        // the view may name things that the script has yet to add
    bool quiet;           // nobody will read the message, so spend nothing on it
    Error *error;

    // Each of these is zero where it does not apply.
    Loading *loading; // while a scene's own statements are obeyed
    const Scope *scope;
    Own *own;
    Id self, other; // what `this` and `other` name
    uint32_t turn;  // tells apart the draws of one script line from those of the next
    size_t *effort; // counts the work on formulas and loops, which has a limit
    int braces;     // that the text stands in
};

// Where a piece of the reader's text stands in the scene's.
uint32_t readerOffset(const Reader *reader, const char *at);
// Refuses once the work has passed its limit.
bool readerHasEffort(const Reader *reader, const char *at);
// `scope` may be NULL.
bool scopeFind(const Scope *scope, Slice name, double *value);
bool ownWaitsFor(const Own *own, const char *key);
void ownWait(Own *own, const char *key, Slice lacking);

// Sets "FILE:LINE:COLUMN: cause" and returns false.
__attribute__((format(printf, 3, 4))) bool refuse(const Reader *reader, const char *at,
                                                  const char *format, ...);
// The same for what a formula has come to. A run that lets a script line off for naming what has
// gone still stops for this.
__attribute__((format(printf, 3, 4))) bool refuseValue(const Reader *reader, const char *at,
                                                       const char *format, ...);
// `unknown WHAT "word"`, with the nearest of `words` or else all of them.
bool refuseWord(const Reader *reader, Slice word, const char *what, const char *const *words);
// Refuses unless nothing is left.
bool readEnd(const Reader *reader, Slice rest);
// Refuses a pair that lacks a part, or that is a comparison where `comparing` is false.
bool readPair(const Reader *reader, const Pair *pair, bool comparing);
// Sorts pairs into `values`, which start zeroed, by their place in `keys`. The first few are
// required.
bool readKeys(const Reader *reader, Slice pairs, const char *const *keys, size_t required,
              Slice *values);
bool readHash(const Reader *reader, Slice digits, uint64_t *hash);

// A name, with the value of each {formula} in it.
bool readWord(const Reader *reader, Slice name, Word *word);
bool readerHasRemoved(const Reader *reader, Thing thing);
// Like thingFind, but a rehearsal's removals count, and so do `this` and `other`.
bool readerHas(const Reader *reader, const char *name, Thing *thing);
bool readThing(const Reader *reader, Slice name, Thing *thing);
// The same, or an edge.
bool readThingOrEdge(const Reader *reader, Slice name, Id *id);
bool readBody(const Reader *reader, Slice name, Id *id);
bool readProperty(const Reader *reader, ThingKind kind, Slice key, const Property **property);
// A variable's name alone will do, and gives an empty key.
bool readDotted(const Reader *reader, Slice text, Slice *name, Slice *key);
// `rest` is what follows the opening bracket.
bool readArgument(const Reader *reader, Slice rest, Quantity *quantity);
bool readQuantity(const Reader *reader, Slice text, Quantity *quantity);

// Where `name` is `stem` and then a number from 1, as in snow12, that number; else 0.
uint32_t nameNumber(const char *name, const char *stem);
// The cannon whose shots have names like this one, or NULL.
const Cannon *cannonOfShot(const Stage *stage, const char *name);
bool refuseShotName(const Reader *reader, const char *at, const char *name, const Cannon *cannon);

#endif
