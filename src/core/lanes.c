#include "core/lanes.h"

// Vectors are passed only between functions that are always inlined, so no calling convention is
// at stake.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wpsabi"

#define INLINE static inline __attribute__((always_inline))

typedef int64_t Mask __attribute__((vector_size(sizeof(Lanes)), aligned(8)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Mask){__VA_ARGS__})
#endif

#define SPREAD(value) ((Lanes){value, value, value, value})
#define CHOOSE(mask, yes, no) ((Lanes)(((Mask)(mask) & (Mask)(yes)) | (~(Mask)(mask) & (Mask)(no))))
#define LESSER(a, b) CHOOSE((a) < (b), a, b)
#define GREATER(a, b) CHOOSE((a) > (b), a, b)

// The same lane of four bodies.
typedef struct Square {
    Lanes x, y, turn, inverse;
} Square;

INLINE void transpose(Square *to, const Lanes *a, const Lanes *b, const Lanes *c, const Lanes *d) {
    Lanes evenAb = SHUFFLE(*a, *b, 0, 4, 2, 6);
    Lanes oddAb = SHUFFLE(*a, *b, 1, 5, 3, 7);
    Lanes evenCd = SHUFFLE(*c, *d, 0, 4, 2, 6);
    Lanes oddCd = SHUFFLE(*c, *d, 1, 5, 3, 7);
    to->x = SHUFFLE(evenAb, evenCd, 0, 1, 4, 5);
    to->y = SHUFFLE(oddAb, oddCd, 0, 1, 4, 5);
    to->turn = SHUFFLE(evenAb, evenCd, 2, 3, 6, 7);
    to->inverse = SHUFFLE(oddAb, oddCd, 2, 3, 6, 7);
}

// One side of a batch's contacts.
typedef struct Side {
    Square speed, moved;
} Side;

INLINE void gather(Side *side, const Slot *slots, const uint32_t *at) {
    transpose(&side->speed, &slots[at[0]].speed, &slots[at[1]].speed, &slots[at[2]].speed,
              &slots[at[3]].speed);
    transpose(&side->moved, &slots[at[0]].moved, &slots[at[1]].moved, &slots[at[2]].moved,
              &slots[at[3]].moved);
}

INLINE void scatter(const Square *speed, Slot *slots, const uint32_t *at) {
    Square bodies;
    transpose(&bodies, &speed->x, &speed->y, &speed->turn, &speed->inverse);
    slots[at[0]].speed = bodies.x;
    slots[at[1]].speed = bodies.y;
    slots[at[2]].speed = bodies.turn;
    slots[at[3]].speed = bodies.inverse;
}

INLINE bool anyOf(const Mask *mask) {
    Mask folded = *mask | SHUFFLE(*mask, *mask, 2, 3, 0, 1);
    return (folded[0] | folded[1]) != 0;
}

INLINE unsigned solveBatch(Slot *slots, Batch *c, const Softness *softness, bool watching) {
    const Lanes zero = SPREAD(0);
    Side a;
    Side b;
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

    Mask open = (Mask)(distance > zero);
    Lanes miss =
        rate + distance * CHOOSE(open, SPREAD(softness->closing), SPREAD(softness->pushOut));
    Mask impacts = (Mask)(c->pushed == zero) & (Mask)(rate < SPREAD(-softness->hardLanding)) &
                   (Mask)(miss < zero);
    if (watching && anyOf(&impacts))
        return (unsigned)((impacts[0] & 1) | (impacts[1] & 2) | (impacts[2] & 4) |
                          (impacts[3] & 8));

    Lanes pushed =
        (c->pushed - c->normalMass * miss) * CHOOSE(open, SPREAD(1), SPREAD(softness->firmness));
    pushed = GREATER(pushed, zero);
    Lanes push = pushed - c->pushed;
    c->pushed = pushed;
    a.speed.turn -= a.moved.inverse * c->normalLeverA * push;
    b.speed.turn += b.moved.inverse * c->normalLeverB * push;

    Lanes slip =
        (nx * vy - ny * vx) + (c->tangentLeverB * b.speed.turn - c->tangentLeverA * a.speed.turn);
    Lanes limit = c->friction * pushed;
    Lanes rubbed = c->rubbed - c->tangentMass * slip;
    rubbed = LESSER(rubbed, limit);
    rubbed = GREATER(rubbed, -limit);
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
INLINE bool moveSlots(Slot *slots, const double *margins, const double *turnMargins, size_t count,
                      double h, bool last) {
    const Lanes span = {h, h, h, 0};
    const Mask magnitude = {INT64_MAX, INT64_MAX, INT64_MAX, 0};
    Mask escapes = {0};
    for (size_t i = 0; i < count; i++) {
        Slot *slot = &slots[i];
        Lanes margin = {margins[i], margins[i], turnMargins[i], __builtin_inf()};
        Lanes travel = slot->speed * span;
        Lanes moved = slot->moved + travel;
        escapes |= (Mask)((Lanes)((Mask)(moved + travel) & magnitude) > margin);
        moved = LESSER(moved, margin);
        slot->moved = GREATER(moved, -margin);
        slot->push += slot->speed - slot->sent;
        slot->sent = slot->speed;
        slot->speed += slot->push;
    }
    bool goesOn = !last && !anyOf(&escapes);
    for (size_t i = 0; i < count; i++) {
        if (goesOn)
            slots[i].sent = slots[i].speed;
        else
            slots[i].speed = slots[i].sent;
    }
    return goesOn;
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

WIDE static bool moveWide(Slot *slots, const double *margins, const double *turnMargins,
                          size_t count, double h, bool last) {
    return moveSlots(slots, margins, turnMargins, count, h, last);
}

size_t lanesSolve(Slot *slots, Batch *batches, const uint32_t *order, size_t first, size_t end,
                  const Softness *softness, unsigned *impacts) {
    return HAS_WIDE ? solveWide(slots, batches, order, first, end, softness, impacts)
                    : solveBatches(slots, batches, order, first, end, softness, impacts);
}

bool lanesMove(Slot *slots, const double *margins, const double *turnMargins, size_t count,
               double h, bool last) {
    return HAS_WIDE ? moveWide(slots, margins, turnMargins, count, h, last)
                    : moveSlots(slots, margins, turnMargins, count, h, last);
}
