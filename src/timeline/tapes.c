#include "timeline/tapes.h"

#include <stdio.h>
#include <string.h>

static void dropLast(Tapes *tapes) {
    Tape *tape = tapes->items[--tapes->count];
    for (size_t i = 0; i < TAPE_ROWS && !tape->quantity[0]; i++) {
        tapes->bytes -= listBytes(&tape->rows[i].marks);
        listFree(&tape->rows[i].marks);
    }
    tapes->bytes -= sizeof *tape;
    free(tape);
}

Tape *tapesOpen(Tapes *tapes, const char *quantity, Error *error) {
    size_t place = 0;
    while (place < tapes->count && !namesMatch(tapes->items[place]->quantity, quantity)) {
        place++;
    }
    if (place == tapes->count) {
        Tape *started = calloc(1, sizeof *started);
        if (!started) {
            errorOutOfMemory(error);
            return NULL;
        }
        snprintf(started->quantity, sizeof started->quantity, "%s", quantity);
        if (tapes->count == MAX_TAPES) dropLast(tapes);
        place = tapes->count++;
        tapes->items[place] = started;
        tapes->bytes += sizeof *started;
    }
    Tape *tape = tapes->items[place];
    for (; place > 0; place--) {
        tapes->items[place] = tapes->items[place - 1];
    }
    tapes->items[0] = tape;
    return tape;
}

const Row *tapeRow(const Tape *tape, int64_t frame) {
    const Row *row = &tape->rows[frame % TAPE_ROWS];
    return row->stamp == frame + 1 ? row : NULL;
}

static bool markBodies(Tapes *tapes, Row *row, const World *world) {
    size_t most = world->bodies.count < MAX_TRAILS ? world->bodies.count : MAX_TRAILS;
    size_t before = listBytes(&row->marks);
    if (!listReserve(&row->marks, most)) return false;
    tapes->bytes += listBytes(&row->marks) - before;
    row->marks.count = 0;
    for (size_t i = 0; i < world->bodies.count && row->marks.count < most; i++) {
        const Body *body = &world->bodies.items[i];
        if (body->fixed) continue;
        float angle = (float)fmod(body->angle, 360);
        row->marks.items[row->marks.count++] = (Mark){body->id, angle, body->position};
    }
    return true;
}

bool tapeWrite(Tapes *tapes, Tape *tape, const Stage *stage, int64_t frame, Error *error) {
    Row *row = &tape->rows[frame % TAPE_ROWS];
    row->stamp = 0;
    row->sample = (Sample){stage->world.clock.seconds, NAN};
    Quantity quantity;
    if (!tape->quantity[0]) {
        if (!markBodies(tapes, row, &stage->world)) return errorOutOfMemory(error);
    } else if (quantityFind(stage, tape->quantity, &quantity, NULL)) {
        row->sample.value = quantityValue(stage, quantity);
    }
    row->stamp = frame + 1;
    return true;
}

bool tapesWrite(Tapes *tapes, const Stage *stage, int64_t frame, Error *error) {
    if (frame <= tapes->present - TAPE_ROWS || frame > tapes->present) return true;
    for (size_t i = 0; i < tapes->count; i++) {
        Tape *tape = tapes->items[i];
        if (!tapeRow(tape, frame) && !tapeWrite(tapes, tape, stage, frame, error)) return false;
    }
    return true;
}

void tapesForget(Tapes *tapes, int64_t from) {
    for (size_t i = 0; i < tapes->count; i++) {
        for (Row *row = tapes->items[i]->rows; row < tapes->items[i]->rows + TAPE_ROWS; row++) {
            if (row->stamp > from) row->stamp = 0;
        }
    }
}

void tapesFree(Tapes *tapes) {
    while (tapes->count > 0) {
        dropLast(tapes);
    }
}
