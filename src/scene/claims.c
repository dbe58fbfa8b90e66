#include "scene/claims.h"

#include <string.h>

#include "scene/formula/compile.h"
#include "scene/values.h"

#define DEFAULT_TOLERANCE 1e-9

// One Q=VALUE, Q<VALUE, Q>VALUE or (condition).
typedef struct Claim {
    Slice name;        // Q as written
    Quantity quantity; // with no property where Q is a formula
    Relation relation; // RELATION_NONE for a condition
    double actual, wanted, tolerance;
} Claim;

typedef struct Claims {
    Slice rest;
    Slice within; // empty for the default
    size_t left;
} Claims;

static bool claimsOpen(const Reader *reader, Slice operands, Claims *claims) {
    *claims = (Claims){.rest = operands};
    for (Pair pair; takePair(&operands, &pair);) {
        bool within = sliceIs(pair.key, "within");
        bool condition = pair.relation == RELATION_NONE && isFormula(pair.key);
        if (!condition && !readPair(reader, &pair, !within)) return false;
        if (within && claims->within.start) {
            return refuse(reader, pair.key.start, "within is given twice");
        }
        if (within) claims->within = pair.value;
        claims->left += !within;
    }
    if (claims->left > 0) return true;
    return refuse(reader, claims->rest.start, "expect needs something to check, as in a.x=5");
}

static bool readSingle(const Reader *reader, Slice text, const Query *query, double *value) {
    Amount amount;
    if (!readAmountFor(reader, text, query, &amount)) return false;
    *value = amount.low;
    return !amount.ranged ||
           refuse(reader, text.start, "%s needs one number, not a range", query->key);
}

static bool readTolerance(const Reader *reader, Slice text, Query query, Claim *claim) {
    claim->tolerance = DEFAULT_TOLERANCE;
    if (sliceEmpty(text)) return true;
    bool relative = text.end[-1] == '%';
    query.key = "within";
    if (!readSingle(reader, text, relative ? &(Query){.key = "within"} : &query,
                    &claim->tolerance)) {
        return false;
    }
    if (claim->tolerance < 0) return refuse(reader, text.start, "within must be 0 or more");
    if (relative) claim->tolerance *= fabs(claim->wanted);
    return true;
}

static bool readCondition(const Reader *reader, Slice within, Text *trace, Claim *claim) {
    Answer answer;
    bool relative = !sliceEmpty(within) && within.end[-1] == '%';
    claim->wanted = 1;
    if (!readTolerance(reader, within, (Query){.sense = &BARE_SENSE}, claim)) return false;
    Query query = {.slack = claim->tolerance, .relative = relative, .trace = trace};
    if (!compileTruth(reader, claim->name, &query, &answer)) return false;
    claim->actual = answer.value;
    return true;
}

// `trace` gets what a condition reads. It may be NULL.
static bool claimsNext(const Reader *reader, Claims *claims, Text *trace, Claim *claim) {
    Pair pair;
    while (takePair(&claims->rest, &pair) && sliceIs(pair.key, "within")) {
    }
    claims->left--;
    *claim = (Claim){.name = pair.key, .relation = pair.relation};
    if (pair.relation == RELATION_NONE) return readCondition(reader, claims->within, trace, claim);
    Word name = sliceWord(pair.key);
    Query query = {.key = name.text};
    Answer answer;
    if (!isFormula(pair.key) && !readQuantity(reader, pair.key, &claim->quantity)) return false;
    const Property *property = claim->quantity.property;
    if (!property || KINDS[claim->quantity.thing.kind]->isVariable) {
        Query any = {.key = name.text, .sense = &BARE_SENSE, .unchecked = true};
        if (!compileFormula(reader, pair.key, &any, &answer)) return false;
        claim->actual = answer.value;
        query.sense = &answer.sense;
    } else if (property->words && pair.relation == RELATION_EQUAL) {
        int choice = 0;
        if (!readChoice(reader, property, pair.value, &choice)) return false;
        claim->wanted = choice;
    } else if (property->kind > VALUE_SEED || property->traits & KEY_OF_LINE) {
        return refuse(reader, pair.key.start, "%s cannot be compared like this", name.text);
    } else {
        query.dimension = quantityDimension(reader->stage, claim->quantity);
    }
    if (!query.sense && !reader->rehearsal)
        claim->actual = quantityValue(reader->stage, claim->quantity);
    return (property && property->words) ||
           (readSingle(reader, pair.value, &query, &claim->wanted) &&
            readTolerance(reader, claims->within, query, claim));
}

bool claimsCheck(const Reader *reader, Slice operands) {
    Claims claims;
    Claim claim;
    if (reader->rehearsal) reader->rehearsal->guessed = false;
    bool valid = claimsOpen(reader, operands, &claims);
    while (valid && claims.left > 0) {
        valid = claimsNext(reader, &claims, NULL, &claim);
    }
    return valid ||
           (reader->rehearsal && reader->rehearsal->guessed && reader->error->kind == ERROR_INPUT);
}

static double claimMiss(const Claim *claim) {
    const Property *property = claim->quantity.property;
    double off = claim->actual - claim->wanted;
    return property && property->traits & KEY_BEARING ? remainder(off, 360) : off;
}

bool claimsReadGoal(const Reader *reader, Slice pair, Goalpost *goal) {
    Claims claims;
    Claim claim;
    if (!claimsOpen(reader, pair, &claims) || !claimsNext(reader, &claims, NULL, &claim))
        return false;
    *goal = (Goalpost){claim.actual, claim.wanted, claimMiss(&claim)};
    return true;
}

static bool claimHolds(const Claim *claim) {
    double actual = claim->actual;
    double off = claimMiss(claim);
    switch (claim->relation) {
    case RELATION_NONE: return fabs(actual) > 0;
    case RELATION_BELOW: return actual < claim->wanted;
    case RELATION_ABOVE: return actual > claim->wanted;
    case RELATION_AT_MOST: return actual <= claim->wanted + claim->tolerance;
    case RELATION_AT_LEAST: return actual >= claim->wanted - claim->tolerance;
    default: return fabs(off) <= claim->tolerance;
    }
}

static void describeClaim(const Stage *stage, const Claim *claim, bool met, const Text *trace,
                          Text *text) {
    const Property *property = claim->quantity.property;
    if (text->length > 0) textAdd(text, "; ");
    textAddSafe(text, claim->name.start, sliceLength(claim->name));
    if (claim->relation == RELATION_NONE) {
        textAdd(text, met ? " holds" : " does not hold");
        if (!met && trace->length > 0) textPrintf(text, ": %s", textString(trace));
        return;
    }
    textAdd(text, " = ");
    if (property) {
        quantityWrite(stage, claim->quantity, met ? 10 : 0, text);
    } else {
        textAdd(text, (met ? numberShort(claim->actual, 10) : numberExact(claim->actual)).text);
    }
    if (met) return;
    if (property && property->words) {
        textPrintf(text, ", expected %s", choiceWord(property->words, claim->wanted).text);
    } else if (claim->relation == RELATION_EQUAL) {
        textPrintf(text, ", expected %s within %s", numberExact(claim->wanted).text,
                   numberShort(claim->tolerance, 6).text);
    } else {
        textPrintf(text, ", expected %s %s", RELATION_WORDS[claim->relation],
                   numberExact(claim->wanted).text);
    }
}

bool claimsJudge(const Reader *reader, Slice operands, Text *detail) {
    Error mistake;
    Reader own = {
        .stage = reader->stage, .self = reader->self, .other = reader->other, .error = &mistake};
    Claims claims;
    Text trace = {0};
    bool allMet = claimsOpen(&own, operands, &claims);
    while (claims.left > 0) {
        Claim claim;
        textCut(&trace, 0);
        bool known = claimsNext(&own, &claims, &trace, &claim);
        bool met = known && claimHolds(&claim);
        if (allMet && !met && !detail->failed) textCut(detail, 0);
        allMet &= met;
        if (!known) textPrintf(detail, "%s%s", detail->length > 0 ? "; " : "", mistake.message);
        if (known && met == allMet) describeClaim(reader->stage, &claim, met, &trace, detail);
    }
    textFree(&trace);
    return allMet;
}

bool readSnapshot(const Reader *reader, Slice operands, bool *screen) {
    static const char *const KINDS[] = {"screen", NULL};
    Slice word = takeWord(&operands);
    *screen = !sliceEmpty(word);
    if (*screen && sliceIndex(word, KINDS) < 0) {
        return refuseWord(reader, word, "kind of snapshot", KINDS);
    }
    return readEnd(reader, operands);
}

bool readStamp(const Reader *reader, Slice operands, Stamp *stamp) {
    static const char *const KEYS[] = {"hash", "engine", NULL};
    Slice values[COUNT_OF(KEYS)] = {{0}};
    return readKeys(reader, operands, KEYS, 2, values) &&
           readHash(reader, values[0], &stamp->hash) &&
           readNumber(reader, "engine", values[1], DIMENSION_NONE, &stamp->engine);
}
