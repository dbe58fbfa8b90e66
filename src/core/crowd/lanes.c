#include "core/crowd/lanes.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

typedef int32_t Mask __attribute__((vector_size(sizeof(Lanes)), aligned(16)));
typedef int32_t QuadMask __attribute__((vector_size(sizeof(Quad))));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Mask){__VA_ARGS__})
#endif

#define SPREAD(value) ((Lanes){value, value, value, value, value, value, value, value})
#define CHOOSE(mask, yes, no) ((Lanes)(((mask) & (Mask)(yes)) | (~(mask) & (Mask)(no))))
#define CHOOSE_QUAD(mask, yes, no) ((Quad)(((mask) & (QuadMask)(yes)) | (~(mask) & (QuadMask)(no))))

// The same part of eight bodies' quads.
typedef struct Parts {
    Lanes x, y, turn, inverse;
} Parts;

// Each half of the lanes is a 4 by 4 square of its own.
INLINE void transpose(Parts *p) {
    Lanes lowAb = SHUFFLE(p->x, p->y, 0, 8, 1, 9, 4, 12, 5, 13);
    Lanes highAb = SHUFFLE(p->x, p->y, 2, 10, 3, 11, 6, 14, 7, 15);
    Lanes lowCd = SHUFFLE(p->turn, p->inverse, 0, 8, 1, 9, 4, 12, 5, 13);
    Lanes highCd = SHUFFLE(p->turn, p->inverse, 2, 10, 3, 11, 6, 14, 7, 15);
    p->x = SHUFFLE(lowAb, lowCd, 0, 1, 8, 9, 4, 5, 12, 13);
    p->y = SHUFFLE(lowAb, lowCd, 2, 3, 10, 11, 6, 7, 14, 15);
    p->turn = SHUFFLE(highAb, highCd, 0, 1, 8, 9, 4, 5, 12, 13);
    p->inverse = SHUFFLE(highAb, highCd, 2, 3, 10, 11, 6, 7, 14, 15);
}

// One end of a batch's contacts.
typedef struct End {
    Parts speed, moved;
} End;

// A slot's speed and its movement lie side by side, and are read together.
INLINE void pairUp(Lanes *speeds, Lanes *moves, const Slot *low, const Slot *high) {
    Lanes first;
    Lanes second;
    memcpy(&first, low, sizeof first);
    memcpy(&second, high, sizeof second);
    *speeds = SHUFFLE(first, second, 0, 1, 2, 3, 8, 9, 10, 11);
    *moves = SHUFFLE(first, second, 4, 5, 6, 7, 12, 13, 14, 15);
}

INLINE void gather(End *end, const Slot *slots, const uint32_t *at) {
    pairUp(&end->speed.x, &end->moved.x, &slots[at[0]], &slots[at[4]]);
    pairUp(&end->speed.y, &end->moved.y, &slots[at[1]], &slots[at[5]]);
    pairUp(&end->speed.turn, &end->moved.turn, &slots[at[2]], &slots[at[6]]);
    pairUp(&end->speed.inverse, &end->moved.inverse, &slots[at[3]], &slots[at[7]]);
    transpose(&end->speed);
    transpose(&end->moved);
}

INLINE void split(const Lanes *both, Slot *low, Slot *high) {
    low->speed = (Quad){(*both)[0], (*both)[1], (*both)[2], (*both)[3]};
    high->speed = (Quad){(*both)[4], (*both)[5], (*both)[6], (*both)[7]};
}

INLINE void scatter(Parts *speed, Slot *slots, const uint32_t *at) {
    transpose(speed);
    split(&speed->x, &slots[at[0]], &slots[at[4]]);
    split(&speed->y, &slots[at[1]], &slots[at[5]]);
    split(&speed->turn, &slots[at[2]], &slots[at[6]]);
    split(&speed->inverse, &slots[at[3]], &slots[at[7]]);
}

INLINE unsigned bitsOf(const Mask *mask) {
    Mask bits = *mask & (Mask){1, 2, 4, 8, 16, 32, 64, 128};
    bits |= SHUFFLE(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
    bits |= SHUFFLE(bits, bits, 2, 3, 0, 1, 6, 7, 4, 5);
    return (unsigned)(bits[0] | bits[1]);
}

// An open gap may close in this substep and no more. An overlap is pushed out, softly.
INLINE unsigned solveBatch(Slot *slots, Batch *c, const Softness *softness, bool watching) {
    const Lanes zero = SPREAD(0);
    End a;
    End b;
    gather(&a, slots, c->a);
    gather(&b, slots, c->b);
    Lanes nx = c->normalX;
    Lanes ny = c->normalY;
    Lanes distance = c->distance + (nx * (b.moved.x - a.moved.x) + ny * (b.moved.y - a.moved.y)) +
                     (c->normalLeverB * b.moved.turn - c->normalLeverA * a.moved.turn);
    Lanes vx = b.speed.x - a.speed.x;
    Lanes vy = b.speed.y - a.speed.y;
    Lanes rate =
        (nx * vx + ny * vy) + (c->normalLeverB * b.speed.turn - c->normalLeverA * a.speed.turn);

    Mask open = distance > zero;
    Lanes miss = rate + CHOOSE(open, distance, distance * softness->pushOut);
    Mask landing = (c->pushed == zero) & (rate < SPREAD(-softness->hardLanding)) & (miss < zero);
    unsigned impacts = bitsOf(&landing);
    if (watching && impacts != 0) return impacts;

    Lanes pushed = c->pushed - c->normalMass * miss;
    pushed = (Lanes)((pushed > zero) & (Mask)CHOOSE(open, pushed, pushed * softness->firmness));
    Lanes push = pushed - c->pushed;
    c->pushed = pushed;
    a.speed.turn -= a.moved.inverse * c->normalLeverA * push;
    b.speed.turn += b.moved.inverse * c->normalLeverB * push;

    Lanes slip =
        (nx * vy - ny * vx) + (c->tangentLeverB * b.speed.turn - c->tangentLeverA * a.speed.turn);
    Lanes limit = c->friction * pushed;
    Lanes rubbed = c->rubbed - c->tangentMass * slip;
    rubbed = CHOOSE(rubbed < limit, rubbed, limit);
    rubbed = CHOOSE(rubbed > -limit, rubbed, -limit);
    Lanes rub = rubbed - c->rubbed;
    c->rubbed = rubbed;

    Lanes impulseX = nx * push - ny * rub;
    Lanes impulseY = ny * push + nx * rub;
    a.speed.x -= a.speed.inverse * impulseX;
    a.speed.y -= a.speed.inverse * impulseY;
    a.speed.turn -= a.moved.inverse * c->tangentLeverA * rub;
    b.speed.x += b.speed.inverse * impulseX;
    b.speed.y += b.speed.inverse * impulseY;
    b.speed.turn += b.moved.inverse * c->tangentLeverB * rub;
    scatter(&a.speed, slots, c->a);
    scatter(&b.speed, slots, c->b);
    return 0;
}

INLINE size_t solveBatches(Slot *slots, Batch *batches, const uint32_t *order, size_t first,
                           size_t end, const Softness *softness, unsigned *impacts) {
    Softness local = *softness; // which no store to a slot can then be thought to change
    bool watching = *impacts == 0;
    for (size_t i = first; i < end; i++, watching = true) {
        for (size_t line = 0; i + 3 < end && line < sizeof(Batch); line += 64)
            __builtin_prefetch((const char *)&batches[order[i + 3]] + line);
        unsigned found = solveBatch(slots, &batches[order[i]], &local, watching);
        if (found == 0) continue;
        *impacts = found;
        return i;
    }
    *impacts = 0;
    return end;
}

// Each contact's last impulse is given again at the start of a substep, and only corrected by the
// solve. Summed for each body that is `push`, which spares a second pass over the contacts.
INLINE bool moveSlots(Slot *slots, const Quad *margins, size_t count) {
    const QuadMask motion = {-1, -1, -1, 0};
    QuadMask escapes = {0};
    for (Slot *slot = slots; slot < slots + count; slot++) {
        Quad margin = margins[slot - slots];
        Quad travel = (Quad)((QuadMask)slot->speed & motion);
        Quad moved = slot->moved + travel;
        escapes |= (Quad)((QuadMask)(moved + travel) & INT32_MAX) > margin;
        moved = CHOOSE_QUAD(moved < margin, moved, margin);
        slot->moved = CHOOSE_QUAD(moved > -margin, moved, -margin);
        slot->push += slot->speed - slot->sent;
        slot->sent = slot->speed += slot->push;
    }
    return (escapes[0] | escapes[1] | escapes[2]) == 0;
}

#if defined(__x86_64__) && !defined(PLUMMET_PORTABLE)
#define WIDE __attribute__((target("avx2")))
#define HAS_WIDE __builtin_cpu_supports("avx2")
#else
#define WIDE
#define HAS_WIDE false
#endif

WIDE static size_t solveWide(Slot *slots, Batch *batches, const uint32_t *order, size_t first,
                             size_t end, const Softness *softness, unsigned *impacts) {
    return solveBatches(slots, batches, order, first, end, softness, impacts);
}

WIDE static bool moveWide(Slot *slots, const Quad *margins, size_t count) {
    return moveSlots(slots, margins, count);
}

size_t lanesSolve(Slot *slots, Batch *batches, const uint32_t *order, size_t first, size_t end,
                  const Softness *softness, unsigned *impacts) {
    return HAS_WIDE ? solveWide(slots, batches, order, first, end, softness, impacts)
                    : solveBatches(slots, batches, order, first, end, softness, impacts);
}

bool lanesMove(Slot *slots, const Quad *margins, size_t count) {
    return HAS_WIDE ? moveWide(slots, margins, count) : moveSlots(slots, margins, count);
}
