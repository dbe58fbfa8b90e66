#include "scene/writer.h"

#include <inttypes.h>
#include <string.h>

#include "scene/actions.h"
#include "scene/cast.h"
#include "scene/describe.h"
#include "scene/loop.h"
#include "scene/questions.h"
#include "scene/rules.h"
#include "scene/script.h"
#include "scene/settled.h"
#include "scene/sources.h"
#include "scene/statements.h"
#include "scene/values.h"

static void addLine(Text *text, const char *prefix, Slice line) {
    textAdd(text, prefix);
    textAddBytes(text, line.start, sliceLength(line));
    textAdd(text, "\n");
}

// Starts a paragraph, unless one has just been started.
static void addGap(Text *text) {
    if (text->length > 1 && text->bytes[text->length - 2] != '\n') textAdd(text, "\n");
}

static void writeHeading(const Scene *scene, Text *text) {
    if (scene->title.length > 0) addLine(text, "title ", sliceOf(scene->title.bytes));
    for (Lines lines = {.scene = scene}; linesNext(&lines);) {
        Slice word;
        Slice note;
        if (statementOf(lines.line, &word, &note) != STATEMENT_NOTE) continue;
        note = sliceTrim(note);
        textAdd(text, "note ");
        textAddSafe(text, note.start, sliceLength(note));
        textAdd(text, "\n");
    }
    addGap(text);
    for (Lines lines = {.scene = scene}; linesNext(&lines);) {
        Slice word;
        Slice rest;
        Slice body = lines.line;
        takeLoopHeader(&body);
        int statement = statementOf(body, &word, &rest);
        Slice comment = {sliceWithoutComment(lines.line).end, lines.line.end};
        bool isText = statement == STATEMENT_TITLE || statement == STATEMENT_NOTE ||
                      statementIsCue(statement);
        if (!isText && !lines.repeat && !sliceEmpty(comment)) addLine(text, "", comment);
    }
}

// Pairs that name what is gone are left out.
static bool writeTruths(const Reader *reader, Text *text) {
    const Scene *scene = reader->scene;
    for (size_t i = 0; i < scene->truths.count; i++) {
        Slice pairs = sliceWithoutComment(sceneRest(scene, scene->truths.items[i]));
        size_t start = text->length;
        for (Pair pair; takePair(&pairs, &pair);) {
            Slice whole = sliceTrim((Slice){pair.key.start, pairs.start});
            if (performDeparture(reader, whole)) {
                textPrintf(text, "%s %.*s", text->length == start ? "truth" : "",
                           (int)sliceLength(whole), whole.start);
            } else if (reader->error->kind != ERROR_INPUT) {
                return false;
            }
        }
        if (text->length > start) textAdd(text, "\n");
    }
    return true;
}

// A check is about the run that was; from a later frame, times and counts start again.
static bool isStillDue(const Cue *cue, int64_t frame) {
    if (cueIsCheck(cue)) return frame <= 0 && cue->action != ACTION_VERIFY;
    if (cue->frame == AT_EVENT || cue->frame > frame) return true;
    return cue->frame == frame && !cueIsByHand(cue) && !cueIsEdit(cue);
}

static const RuleState *stateOf(const Reader *reader, const Cue *cue) {
    size_t place = (size_t)(cue - reader->scene->script.items);
    return place < reader->stage->ruleStates.count ? &reader->stage->ruleStates.items[place] : NULL;
}

static bool goesOn(const Reader *reader, const Cue *cue, int64_t frame) {
    const Scene *scene = reader->scene;
    // A person's keys, clicks and replies belong in a recording, not in a scene.
    if (cue->start >= scene->loaded && (cueIsByHand(cue) || cue->action == ACTION_REPLY))
        return false;
    const RuleState *state = stateOf(reader, cue);
    if (state && state->spent && (frame > 0 || cueChangesWorld(scene, cue))) return false;
    reader->rehearsal->forgiving = cue->frame == AT_EVENT;
    return isStillDue(cue, frame) && rehearseCue(reader, cue);
}

static bool awaitsAnswer(const Reader *reader, const Cue *cue) {
    const Question *question =
        questionFind(reader->stage, questionName(cueOperands(reader->scene, cue)).text);
    return question && question->asked && !question->answered;
}

// A reply or an answer cannot stand without its question.
static bool losesItsAsk(const Reader *reader, const Cue *cue, int64_t frame) {
    const Scene *scene = reader->scene;
    if (!cueIsOfQuestion(cue) || cue->action == ACTION_ASK || awaitsAnswer(reader, cue))
        return false;
    Word name = questionName(cueOperands(scene, cue));
    for (size_t i = 0; i < scene->script.count; i++) {
        const Cue *ask = &scene->script.items[i];
        if (ask->action == ACTION_ASK &&
            namesMatch(questionName(cueOperands(scene, ask)).text, name.text) &&
            goesOn(reader, ask, frame))
            return false;
    }
    return true;
}

static bool writeCue(const Reader *reader, const Cue *cue, int64_t frame, Text *text) {
    const Scene *scene = reader->scene;
    bool own = cue->start < scene->loaded;
    const RuleState *state = stateOf(reader, cue);
    if (losesItsAsk(reader, cue, frame) || !goesOn(reader, cue, frame)) {
        if (cue->action == ACTION_ASK && awaitsAnswer(reader, cue)) {
            addLine(text, "at 0 ", sceneRest(scene, cue->offset));
            return true;
        }
        bool kept = own ? cue->action != ACTION_VERIFY : cue->action == ACTION_EXPECT;
        if (kept) addLine(text, "# ", sceneRest(scene, cue->start));
        return reader->error->kind != ERROR_MEMORY;
    }
    bool moved =
        frame > 0 || scene->tempos.count > 1 || reader->stage->pace != scene->tempos.items[0].rate;
    if (state && (frame > 0 || (state->held && cueChangesWorld(scene, cue)))) {
        ruleWriteOn(reader, cue, state, frame, text);
    } else {
        bool asTyped = cue->frame == AT_EVENT || !moved;
        if (!asTyped) textPrintf(text, "at %" PRId64 " ", cue->frame - (frame > 0 ? frame : 0));
        shiftTime(reader->stage, sceneRest(scene, asTyped ? cue->start : cue->offset),
                  cueHasText(cue), text);
        textAdd(text, "\n");
    }
    return true;
}

// A key that the script holds just now is pressed again at the start.
static void writeHeldKeys(const Reader *reader, int64_t frame, Text *text) {
    const Scene *scene = reader->scene;
    bool held[ARROW_COUNT] = {false};
    for (size_t i = 0; i < scene->script.count && scene->script.items[i].frame <= frame; i++) {
        const Cue *cue = &scene->script.items[i];
        bool isKey = cue->action == ACTION_PRESS || cue->action == ACTION_RELEASE;
        if (!isKey || cue->start >= scene->loaded) continue;
        Slice operands = cueOperands(scene, cue);
        held[sliceIndex(takeWord(&operands), ARROW_WORDS)] = cue->action == ACTION_PRESS;
    }
    for (int arrow = 0; arrow < ARROW_COUNT; arrow++) {
        if (held[arrow]) textPrintf(text, "at 0 press %s\n", ARROW_WORDS[arrow]);
    }
}

// Before anything has happened, the script holds as it stands, with its `for` lines.
static bool copyScript(const Scene *scene, Text *text, Error *error) {
    CueList cues = {0};
    if (!scriptByLine(scene, &cues, error)) return false;
    size_t next = 0;
    Slice loop = {0};
    for (Lines lines = {.scene = scene}; next < cues.count && linesNext(&lines);) {
        if (!lines.repeat) loop = lines.line;
        if (cues.items[next].start != sceneOffset(scene, lines.line.start)) continue;
        if (cues.items[next++].action != ACTION_VERIFY && loop.start) addLine(text, "", loop);
        loop = (Slice){0};
    }
    listFree(&cues);
    return true;
}

// Lines with frames come first, so that those with events can name what they add.
static bool writeScript(const Reader *reader, int64_t frame, Text *text) {
    const Scene *scene = reader->scene;
    if (!writeTruths(reader, text)) return false;
    bool asRead = frame == BEFORE_SCRIPT && scene->text.length == scene->loaded;
    if (asRead && memchr(scene->text.bytes, REPEAT_MARK, scene->loaded)) {
        return copyScript(scene, text, reader->error);
    }
    writeHeldKeys(reader, frame, text);
    size_t events = scriptPlace(scene, (Cue){.frame = 0});
    for (size_t i = 0; i < scene->script.count; i++) {
        if (!writeCue(reader, &scene->script.items[(events + i) % scene->script.count], frame,
                      text))
            return false;
    }
    return true;
}

// Names of things that are gone are left out of the view.
static void writeView(const Reader *reader, const Stage *stage, Text *text) {
    Stage shown = *stage;
    Target view = targetOf(&shown, (Thing){THING_VIEW, ID_NONE});
    const Property *property;
    for (size_t i = 0; (property = kindProperty(THING_VIEW, i)); i++) {
        if (property->kind != VALUE_NAME && property->kind != VALUE_QUANTITIES) continue;
        Target original = targetOf(stage, view.thing);
        const char *names = targetField(&original, property);
        if (*names) readField(reader, &view, property, sliceOf(names));
    }
    size_t start = text->length;
    thingWrite(reader->scene, &shown, view.thing, text);
    if (!text->failed && text->length == start + strlen("view\n")) textCut(text, start);
}

static bool writeStage(const Reader *reader, const Stage *stage, Text *text) {
    Text world = {0};
    Text things = {0};
    bool written = castWrite(reader->scene, stage, &world, &things, reader->error);
    textAdd(text, textString(&world));
    writeView(reader, stage, text);
    addGap(text);
    textAdd(text, textString(&things));
    textFree(&world);
    textFree(&things);
    return written;
}

// The line names the world that the text from `start` gives, so that is read back.
static bool writeSettled(const Stage *stage, size_t start, Text *text, Error *error) {
    if (!settledHasHeap(&stage->world)) return true;
    Scene opened;
    if (!sceneLoadText(&opened, "", text->bytes + start, error)) return error->kind != ERROR_MEMORY;
    settledWrite(&stage->world, &opened.stage.world, text);
    sceneFree(&opened);
    return textCheck(text, error);
}

bool sceneWrite(const Scene *scene, const Stage *stage, int64_t frame, Text *text, Error *error) {
    Stage trial = {0};
    Rehearsal rehearsal = {0};
    Reader reader = {
        .scene = scene, .stage = &trial, .rehearsal = &rehearsal, .quiet = true, .error = error};
    Text script = {0};
    size_t start = text->length;
    error->kind = ERROR_NONE;
    bool written = stageCopy(&trial, stage, error) && writeScript(&reader, frame, &script) &&
                   textCheck(&script, error);
    if (written) {
        rehearsal.forgiving = true;
        writeHeading(scene, text);
        written = writeStage(&reader, stage, text);
        if (script.length > 0) addGap(text);
        textAdd(text, textString(&script));
    }
    textFree(&script);
    listFree(&rehearsal.removed);
    stageFree(&trial);
    return written && error->kind != ERROR_MEMORY && textCheck(text, error) &&
           writeSettled(stage, start, text, error);
}
