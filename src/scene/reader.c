#include "scene/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "scene/sources.h"

bool refuse(const Reader *reader, const char *at, const char *format, ...) {
    if (reader->quiet) return errorSet(reader->error, ERROR_INPUT, "refused");
    char cause[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return sceneRefuse(reader->scene, at, cause, reader->error);
}

bool refuseValue(const Reader *reader, const char *at, const char *format, ...) {
    char cause[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bool running = reader->scene && !reader->rehearsal && !reader->loading;
    if (!running || !reader->quiet) return refuse(reader, at, "%s", cause);
    sceneRefuse(reader->scene, at, cause, reader->error);
    reader->error->kind = ERROR_BLOW_UP;
    return false;
}

uint32_t readerOffset(const Reader *reader, const char *at) {
    return reader->scene ? sceneOffset(reader->scene, at) : 0;
}

bool readerHasEffort(const Reader *reader, const char *at) {
    enum { EFFORT_A_BODY = 50, LEAST_EFFORT = 100000 };
    size_t most = LEAST_EFFORT + (reader->scene ? EFFORT_A_BODY * reader->scene->maxBodies : 0);
    if (!reader->effort || *reader->effort <= most) return true;
    return refuse(reader, at, "formulas and loops are past the limit of %zu operations", most);
}

bool scopeFind(const Scope *scope, Slice name, double *value) {
    for (int i = 0; scope && i < scope->count; i++) {
        if (sliceLength(name) != sliceLength(scope->names[i])) continue;
        if (!sliceIs(name, sliceWord(scope->names[i]).text)) continue;
        *value = scope->values[i];
        return true;
    }
    return false;
}

bool ownWaitsFor(const Own *own, const char *key) {
    for (int i = 0; i < own->waited.count; i++) {
        if (namesMatch(own->waited.items[i], key)) return true;
    }
    return own->untried || (own->known.fresh && KINDS[own->known.thing.kind]->isVariable);
}

void ownWait(Own *own, const char *key, Slice lacking) {
    if (own->waits.count == 0) own->lacking = lacking;
    bool known = own->waits.count > 0 && own->waits.items[own->waits.count - 1] == key;
    if (!known && own->waits.count < MAX_OWN_WAITS) own->waits.items[own->waits.count++] = key;
}

bool refuseWord(const Reader *reader, Slice word, const char *what, const char *const *words) {
    Word typed = sliceWord(word);
    const char *nearest = sliceEmpty(word) ? NULL : nearestWord(typed.text, words);
    if (nearest) {
        return refuse(reader, word.start, "unknown %s \"%s\"; did you mean %s?", what, typed.text,
                      nearest);
    }
    char all[256] = "";
    for (size_t i = 0, length = 0; words[i] && length < sizeof all; i++) {
        const char *before = words[i + 1] ? ", " : " or ";
        length +=
            (size_t)snprintf(all + length, sizeof all - length, "%s%s", i ? before : "", words[i]);
    }
    if (sliceEmpty(word)) return refuse(reader, word.start, "the %s is missing: use %s", what, all);
    return refuse(reader, word.start, "unknown %s \"%s\"; use %s", what, typed.text, all);
}

bool readEnd(const Reader *reader, Slice rest) {
    Pair extra;
    if (!takePair(&rest, &extra)) return true;
    Slice text = sliceTrim((Slice){extra.key.start, rest.end});
    return refuse(reader, text.start, "unexpected \"%s\"", sliceWord(text).text);
}

bool readPair(const Reader *reader, const Pair *pair, bool comparing) {
    const char *at = pair->key.start;
    if (sliceEmpty(pair->key)) {
        return refuse(reader, at, "a key is missing before \"%s\"", RELATION_WORDS[pair->relation]);
    }
    if (pair->relation == RELATION_NONE || (pair->relation != RELATION_EQUAL && !comparing)) {
        return refuse(reader, at, "expected KEY=VALUE, found \"%s%s\"", sliceWord(pair->key).text,
                      RELATION_WORDS[pair->relation]);
    }
    if (!sliceEmpty(pair->value)) return true;
    return refuse(reader, at, "%s needs a value, and a space before the next key",
                  sliceWord(pair->key).text);
}

bool readKeys(const Reader *reader, Slice pairs, const char *const *keys, size_t required,
              Slice *values) {
    const char *start = pairs.start;
    for (Pair pair; takePair(&pairs, &pair);) {
        if (!readPair(reader, &pair, false)) return false;
        int index = sliceIndex(pair.key, keys);
        if (index < 0) return refuseWord(reader, pair.key, "key", keys);
        if (values[index].start)
            return refuse(reader, pair.key.start, "%s is given twice", keys[index]);
        values[index] = pair.value;
    }
    for (size_t i = 0; i < required; i++) {
        if (!values[i].start) return refuse(reader, start, "%s= is missing", keys[i]);
    }
    return true;
}

bool readHash(const Reader *reader, Slice digits, uint64_t *hash) {
    enum { HASH_DIGITS = 16 };
    Word word = sliceWord(digits);
    if (strspn(word.text, "0123456789abcdefABCDEF") != HASH_DIGITS || word.text[HASH_DIGITS]) {
        return refuse(reader, digits.start, "hash must be %d hexadecimal digits", HASH_DIGITS);
    }
    *hash = strtoull(word.text, NULL, 16);
    return true;
}
