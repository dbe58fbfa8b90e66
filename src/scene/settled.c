#include "scene/settled.h"

#include <inttypes.h>

#include "scene/amount.h"

static bool sleepsInHeap(const World *world, size_t place) {
    const Body *body = &world->bodies.items[place];
    return body->asleep && body->crowded && !body->fixed && !bodyIsTextbook(body, &world->settings);
}

bool settledHasHeap(const World *world) {
    for (size_t i = 0; world->settings.sleep && i < world->bodies.count; i++)
        if (sleepsInHeap(world, i)) return true;
    return false;
}

static bool haveSameBodies(const World *a, const World *b) {
    if (a->bodies.count != b->bodies.count) return false;
    for (size_t i = 0; i < a->bodies.count; i++)
        if (!namesMatch(a->bodies.items[i].name, b->bodies.items[i].name)) return false;
    return true;
}

void settledWrite(const World *world, const World *opened, Text *text) {
    if (!haveSameBodies(world, opened)) return;
    textPrintf(text, "\nsettled hash=%016" PRIx64 " bodies=", worldHash(opened));
    const char *gap = "";
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (!sleepsInHeap(world, i)) continue;
        size_t first = i;
        while (i + 1 < world->bodies.count && sleepsInHeap(world, i + 1))
            i++;
        textPrintf(text, "%s%zu..%zu", gap, first + 1, i + 1);
        gap = " ";
    }
    textAdd(text, "\n");
}

static bool readRun(const Reader *reader, Slice word, double run[2]) {
    Slice ends[2];
    if (!sliceSplitOutside(word, "..", &ends[0], &ends[1]))
        return refuse(reader, word.start, "bodies must be ranges, as in bodies=1..40 43..70");
    return readNumber(reader, "bodies", ends[0], DIMENSION_NONE, &run[0]) &&
           readNumber(reader, "bodies", ends[1], DIMENSION_NONE, &run[1]);
}

bool settledRead(const Reader *reader, Slice operands) {
    static const char *const KEYS[] = {"hash", "bodies", NULL};
    Slice values[COUNT_OF(KEYS)] = {{0}};
    uint64_t hash;
    if (!readKeys(reader, operands, KEYS, 2, values) || !readHash(reader, values[0], &hash))
        return false;
    World *world = &reader->stage->world;
    double count = hash == worldHash(world) ? (double)world->bodies.count : 0;
    size_t next = 0;
    for (Slice word; !sliceEmpty(word = takeWord(&values[1]));) {
        double run[2] = {0, 0};
        if (!readRun(reader, word, run)) return false;
        next = (size_t)clamped(run[0] - 1, (double)next, count);
        for (size_t end = (size_t)clamped(run[1], 0, count); next < end; next++) {
            Body *body = &world->bodies.items[next];
            if (body->fixed || bodyIsTextbook(body, &world->settings) ||
                !vecIsZero(body->velocity) || body->spin != 0)
                continue;
            body->asleep = body->crowded = body->approximate = true;
        }
    }
    return true;
}
