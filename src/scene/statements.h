// The first word of a line.
#ifndef PLUMMET_SCENE_STATEMENTS_H
#define PLUMMET_SCENE_STATEMENTS_H

#include "scene/reader.h"

// Those below THING_KIND_COUNT are the ThingKinds.
typedef enum Statement {
    STATEMENT_AT = THING_KIND_COUNT,
    STATEMENT_ON,
    STATEMENT_EVERY,
    STATEMENT_FOR,
    STATEMENT_SET,
    STATEMENT_TRUTH,
    STATEMENT_TITLE,
    STATEMENT_NOTE,
    STATEMENT_VERSION,
    STATEMENT_SETTLED,
    STATEMENT_NONE, // a blank line or a comment
} Statement;

static inline bool statementIsCue(int statement) {
    return statement >= STATEMENT_AT && statement <= STATEMENT_EVERY;
}

// The language's words for the values above, ending with NULL.
extern const char *const STATEMENT_WORDS[];

// A Statement, or -1 for an unknown word. `rest` still has its comment.
int statementOf(Slice line, Slice *word, Slice *rest);

// Takes in a title, note, truth or version line, which say nothing about the stage.
bool sceneTakeIn(const Reader *reader, Scene *scene, int statement, Slice rest);

#endif
