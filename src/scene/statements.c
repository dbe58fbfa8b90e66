#include "scene/statements.h"

#include "scene/amount.h"
#include "scene/sources.h"

const char *const STATEMENT_WORDS[] = {EVERY_KIND(KIND_WORD) "at",
                                       "on",
                                       "every",
                                       "for",
                                       "set",
                                       "truth",
                                       "title",
                                       "note",
                                       "plummet",
                                       "settled",
                                       NULL};

int statementOf(Slice line, Slice *word, Slice *rest) {
    *rest = line;
    *word = takeWord(rest);
    if (sliceEmpty(*word) ? sliceEmpty(*rest) : *word->start == '#') return STATEMENT_NONE;
    return sliceIndex(*word, STATEMENT_WORDS);
}

static bool readVersion(const Reader *reader, Slice rest) {
    double version;
    rest = sliceTrim(sliceWithoutComment(rest));
    if (!readNumber(reader, "the format version", rest, DIMENSION_NONE, &version)) return false;
    if (version == SCENE_FORMAT) return true;
    if (version < SCENE_FORMAT) return refuse(reader, rest.start, "the first format version is 1");
    return refuse(
        reader, rest.start,
        "format version %s is newer than this plummet, which reads version %d; upgrade it",
        sliceWord(rest).text, SCENE_FORMAT);
}

bool sceneTakeIn(const Reader *reader, Scene *scene, int statement, Slice rest) {
    Slice words = sliceTrim(rest);
    switch (statement) {
    case STATEMENT_VERSION: return readVersion(reader, rest);
    case STATEMENT_TRUTH:
        return listPush(&scene->truths, sceneOffset(scene, rest.start)) ||
               errorOutOfMemory(reader->error);
    case STATEMENT_TITLE:
        textCut(&scene->title, 0);
        textAddSafe(&scene->title, words.start, sliceLength(words));
        return textCheck(&scene->title, reader->error);
    case STATEMENT_NOTE:
        textAddSafe(&scene->notes, words.start, sliceLength(words));
        textAdd(&scene->notes, "\n");
        return textCheck(&scene->notes, reader->error);
    default: return true;
    }
}
