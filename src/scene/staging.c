#include "scene/staging.h"

#include "scene/follow.h"
#include "scene/formula/compile.h"
#include "scene/groups.h"
#include "scene/loop.h"
#include "scene/make.h"
#include "scene/settled.h"
#include "scene/sources.h"
#include "scene/statements.h"

// Each link of a chain of names that are used before they are given takes one pass.
enum { MAX_PASSES = 100 };

typedef struct Making {
    ThingKind kind;
    Overrides *overrides;
    Slice header; // of a `for`, or empty
} Making;

// Goes to the next line whose statement is one of `wanted`, a set of 1 << Statement. With a
// `header`, the statement of a `for` counts too.
static bool nextStatement(Lines *lines, uint64_t wanted, Slice *header, int *statement,
                          Slice *rest) {
    while (linesNext(lines)) {
        Slice word;
        Slice line = lines->line;
        *statement = statementOf(line, &word, rest);
        if (header && *statement == STATEMENT_FOR && takeLoopHeader(&line)) {
            *statement = statementOf(line, &word, rest);
        }
        if (*statement < 0 || !(wanted >> *statement & 1)) continue;
        if (header) *header = (Slice){lines->line.start, line.start};
        *rest = sliceWithoutComment(*rest);
        return true;
    }
    return false;
}

static bool readOverrides(const Reader *reader, Overrides *overrides) {
    int statement;
    Slice rest;
    for (Lines lines = {.scene = reader->scene};
         nextStatement(&lines, UINT64_C(1) << STATEMENT_SET, NULL, &statement, &rest);) {
        if (!overridesRead(reader, overrides, rest)) return false;
    }
    overridesSort(overrides);
    return true;
}

// All `world` lines count as one, and so do all `view` lines.
static bool setFixture(const Reader *reader, Slice unused, void *context) {
    (void)unused;
    const Making *making = context;
    ThingKind kind = making->kind;
    Assignments assignments = {.count = 0};
    int statement;
    Slice rest;
    for (Lines lines = {.scene = reader->scene};
         nextStatement(&lines, UINT64_C(1) << kind, NULL, &statement, &rest);) {
        if (!assignmentsRead(reader, &assignments, kind, rest)) return false;
    }
    Target target = targetOf(reader->stage, (Thing){kind, ID_NONE});
    return overridesApply(reader, making->overrides, THING_WORDS[kind], kind, &assignments) &&
           assignAll(reader, &target, &assignments);
}

static bool makeOnce(const Reader *reader, Slice rest, void *context) {
    const Making *making = context;
    return makeThings(reader, making->kind, rest, making->overrides);
}

static bool makeRepeatedly(const Reader *reader, Slice rest, void *context) {
    const Making *making = context;
    Stage *stage = reader->stage;
    LoopYield yield = {.line = readerOffset(reader, making->header.start),
                       .first = stage->world.lastId + 1};
    if (!loopRun(reader, making->header, makeOnce, rest, context)) return false;
    yield.last = stage->world.lastId;
    return listPush(&stage->yields, yield) || errorOutOfMemory(reader->error);
}

static bool makeTier(const Reader *reader, Tier tier, Overrides *overrides) {
    uint64_t kinds = 0;
    for (ThingKind each = 0; each < THING_WORLD; each++) {
        kinds |= (uint64_t)(KINDS[each]->tier == tier) << each;
    }
    kinds &= reader->scene->statements;
    Making making = {.overrides = overrides};
    int kind;
    Slice rest;
    for (Lines lines = {.scene = reader->scene};
         kinds && nextStatement(&lines, kinds, &making.header, &kind, &rest);) {
        making.kind = (ThingKind)kind;
        if (!loadingTry(reader, sliceEmpty(making.header) ? makeOnce : makeRepeatedly, rest,
                        &making)) {
            return false;
        }
    }
    return true;
}

static bool setHead(const Reader *reader, Overrides *overrides) {
    *reader->stage = stageDefault(UNITS_PX_PER_SECOND);
    if (!loadingTry(reader, setFixture, (Slice){0},
                    &(Making){.kind = THING_WORLD, .overrides = overrides})) {
        return false;
    }
    reader->loading->worldMade = true;
    for (Lines lines = {.scene = reader->scene}; linesNext(&lines);) {
        if (!groupDeclareAhead(reader, lines.line)) return false;
    }
    return makeTier(reader, TIER_NAMES, overrides);
}

static bool refresh(const Reader *reader, Slice unused, void *context) {
    (void)unused;
    return overridesCheckUsed(reader, context) && refreshFollowers(reader);
}

static bool setRest(const Reader *reader, Overrides *overrides) {
    for (Tier tier = TIER_NAMES + 1; tier < TIER_COUNT; tier++) {
        if (!makeTier(reader, tier, overrides)) return false;
    }
    return loadingTry(reader, setFixture, (Slice){0},
                      &(Making){.kind = THING_VIEW, .overrides = overrides}) &&
           loadingTry(reader, refresh, (Slice){0}, overrides);
}

// How far a pass has got.
typedef struct Progress {
    size_t waits, skipped;
    Id lastId;
} Progress;

static bool runPasses(const Reader *reader, Overrides *overrides) {
    Loading *loading = reader->loading;
    Stage *stage = reader->stage;
    Progress last = {.waits = SIZE_MAX};
    bool whole = false; // until the world and the variables have settled, nothing else is made
    for (;; loadingGoOn(loading, stage)) {
        if (!setHead(reader, overrides)) return false;
        whole |= loading->waits.count == 0 || loading->waits.count >= last.waits ||
                 loading->passes >= MAX_PASSES / 2;
        if (whole && !setRest(reader, overrides)) return false;
        if (loading->starved) return errorOutOfMemory(reader->error);
        if (whole && loadingIsDone(loading, stage)) return true;
        Progress now = {loading->waits.count, loading->skipped, stage->world.lastId};
        bool stuck = whole && loading->beforeIsWhole && now.waits + now.skipped > 0 &&
                     now.waits == last.waits && now.skipped == last.skipped &&
                     now.lastId == last.lastId && !loadingBadLoan(loading, stage);
        bool mistaken = loading->beforeIsWhole && last.skipped == 0 && now.skipped > 0 &&
                        now.waits == 0 && !loadingBadLoan(loading, stage);
        if (stuck || mistaken) return loadingRefuse(loading, reader);
        *reader->effort += 10 * (size_t)now.lastId;
        if (loading->passes == MAX_PASSES || !readerHasEffort(reader, NULL)) {
            return loadingGiveUp(loading, reader, MAX_PASSES);
        }
        last = now;
        loading->isWhole = whole;
    }
}

static bool readSettled(const Reader *reader) {
    uint64_t wanted = reader->scene->statements & UINT64_C(1) << STATEMENT_SETTLED;
    int statement;
    Slice rest;
    Lines lines = {.scene = reader->scene};
    return !wanted || !nextStatement(&lines, wanted, NULL, &statement, &rest) ||
           settledRead(reader, rest);
}

bool stagingSet(const Scene *scene, Stage *stage, Error *error) {
    Overrides overrides = {0};
    Loading loading = {0};
    size_t effort = 0;
    Reader reader = {.scene = scene,
                     .stage = stage,
                     .trusting = true,
                     .error = error,
                     .loading = &loading,
                     .effort = &effort};
    stageFree(stage);
    bool set = readOverrides(&reader, &overrides) && runPasses(&reader, &overrides) &&
               readSettled(&reader);
    loadingFree(&loading);
    listFree(&overrides);
    return set;
}

static bool checkMeasure(const Reader *reader, Slice pairs, void *unused) {
    (void)unused;
    for (Pair pair; takePair(&pairs, &pair);) {
        Answer answer;
        Word name = sliceWord(pair.key);
        Query query = {.key = name.text, .sense = &BARE_SENSE, .unchecked = true};
        reader->rehearsal->guessed = false;
        if (!compileFormula(reader, pair.value, &query, &answer) && !reader->rehearsal->guessed)
            return false;
    }
    return true;
}

bool stagingCheckLate(const Reader *reader) {
    uint64_t wanted = reader->scene->statements & UINT64_C(1) << THING_MEASURE;
    size_t effort = 0;
    Reader counting = *reader;
    counting.effort = &effort;
    int statement;
    Slice header;
    Slice rest;
    for (Lines lines = {.scene = reader->scene};
         wanted && nextStatement(&lines, wanted, &header, &statement, &rest);) {
        if (!(sliceEmpty(header) ? checkMeasure(&counting, rest, NULL)
                                 : loopRun(&counting, header, checkMeasure, rest, NULL))) {
            return false;
        }
    }
    Overrides overrides = {0};
    bool valid =
        readOverrides(reader, &overrides) &&
        setFixture(reader, (Slice){0}, &(Making){.kind = THING_VIEW, .overrides = &overrides});
    listFree(&overrides);
    return valid;
}
