// A Kernel's relaxing of hinges, rods and ropes.
#include "core/solve/crowd/lanemeasure.h"

INLINE void partingSpeed(Lanes speed[2], const WebBatch *w, const Gathered *a, const Gathered *b) {
    speed[0] = (b->x - b->turn * w->levers[1][1]) - (a->x - a->turn * w->levers[0][1]);
    speed[1] = (b->y + b->turn * w->levers[1][0]) - (a->y + a->turn * w->levers[0][0]);
}

INLINE void pull(SlotVelocity *velocities, const WebBatch *w, Gathered *a, Gathered *b,
                 const Lanes impulse[2]) {
    a->x -= a->inverseMass * impulse[0];
    a->y -= a->inverseMass * impulse[1];
    a->turn -= a->inverseMass * (w->levers[0][0] * impulse[1] - w->levers[0][1] * impulse[0]);
    b->x += b->inverseMass * impulse[0];
    b->y += b->inverseMass * impulse[1];
    b->turn += b->inverseMass * (w->levers[1][0] * impulse[1] - w->levers[1][1] * impulse[0]);
    scatter(a, velocities, w->a);
    scatter(b, velocities, w->b);
}

// Sets its levers. The gap is from a's anchor to b's.
INLINE void placeAnchors(Lanes gap[2], Lanes *size, const Pass *pass, WebBatch *w) {
    OutlinePairs p;
    gatherPairs(&p, pass, w->a, w->b);
    gap[0] = p.x;
    gap[1] = p.y;
    *size = p.size + w->length;
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        Outlines *body = end == 0 ? &p.a : &p.b;
        const Lanes *arm = w->arms[end];
        Gathered moved;
        gather(&moved, pass->travels, end == 0 ? w->a : w->b);
        Lanes radians = moved.turn * body->perGyration;
        turnBy(&body->cosine, &body->sine, &radians);
        Lanes x = TIDY(body->cosine * arm[0] - body->sine * arm[1]);
        Lanes y = TIDY(body->sine * arm[0] + body->cosine * arm[1]);
        w->levers[end][0] = x * body->perGyration;
        w->levers[end][1] = y * body->perGyration;
        gap[0] += (moved.x + x) * (end == 0 ? -1.0F : 1.0F);
        gap[1] += (moved.y + y) * (end == 0 ? -1.0F : 1.0F);
        *size += ABSOLUTE(arm[0]) + ABSOLUTE(arm[1]);
    }
}

// A rod is a hinge that holds only along itself. Leaves the gap at what should not be there.
INLINE void weighWeb(WebBatch *w, Lanes gap[2], const Gathered *a, const Gathered *b,
                     float softness) {
    Lanes both = a->inverseMass + b->inverseMass;
    Lanes xx = both + a->inverseMass * w->levers[0][1] * w->levers[0][1] +
               b->inverseMass * w->levers[1][1] * w->levers[1][1];
    Lanes yy = both + a->inverseMass * w->levers[0][0] * w->levers[0][0] +
               b->inverseMass * w->levers[1][0] * w->levers[1][0];
    Lanes xy = -(a->inverseMass * w->levers[0][0] * w->levers[0][1] +
                 b->inverseMass * w->levers[1][0] * w->levers[1][1]);
    w->softness = softness * (xx + yy);
    xx += w->softness;
    yy += w->softness;
    Lanes span = gap[0] * gap[0] + gap[1] * gap[1];
    takeRoots(&span);
    Lanes perSpan = WHERE(span > SPREAD(0), 1 / span);
    Lanes x = TIDY(gap[0] * perSpan);
    Lanes y = TIDY(gap[1] * perSpan);
    Mask rod = w->length > SPREAD(0);
    Lanes inverse = CHOOSE(rod, xx * x * x + 2 * xy * x * y + yy * y * y, xx * yy - xy * xy);
    Lanes mass = WHERE(inverse > SPREAD(1e-30F), 1 / inverse);
    w->massX = mass * CHOOSE(rod, x * x, yy);
    w->massY = mass * CHOOSE(rod, y * y, xx);
    w->massXy = mass * CHOOSE(rod, x * y, -xy);
    Lanes push = w->force[0] * x + w->force[1] * y;
    w->force[0] = CHOOSE(rod, push * x, w->force[0]);
    w->force[1] = CHOOSE(rod, push * y, w->force[1]);
    w->outward[0] = WHERE(w->rope, x);
    w->outward[1] = WHERE(w->rope, y);
    gap[0] -= w->length * x;
    gap[1] -= w->length * y;
}

KERNEL_FUNCTION void aimWeb(const Pass *pass, WebBatch *batches, size_t count, WebAim *aim) {
    float widest = 0;
    for (size_t i = 0; i < count; i++) {
        WebBatch *w = &batches[i];
        Lanes gap[2];
        Lanes speed[2];
        Lanes size;
        Gathered a;
        Gathered b;
        placeAnchors(gap, &size, pass, w);
        gather(&a, pass->velocities, w->a);
        gather(&b, pass->velocities, w->b);
        weighWeb(w, gap, &a, &b, aim->softness);
        partingSpeed(speed, w, &a, &b);
        Mask slack = gap[0] * w->outward[0] + gap[1] * w->outward[1] < SPREAD(0);
        for (int axis = 0; axis < 2; axis++) {
            w->offset[axis] = CHOOSE(slack, gap[axis] * aim->closing,
                                     gap[axis] * aim->mending - speed[axis] * aim->keeping);
            w->impulse[axis] = w->lastImpulse[axis] = w->force[axis] * aim->kick;
        }
        pull(pass->velocities, w, &a, &b, w->impulse);
        Lanes width = WHERE(~slack, ABSOLUTE(gap[0]) + ABSOLUTE(gap[1]));
        Mask wider = width > size * widest;
        for (unsigned bits = bitsOf(&wider); bits != 0; bits &= bits - 1) {
            int lane = __builtin_ctz(bits);
            if (!(width[lane] > size[lane] * widest)) continue;
            widest = width[lane] / size[lane];
            aim->widest = i * LANES + (size_t)lane;
        }
    }
}

INLINE void neverPush(Lanes change[2], const Lanes given[2], const WebBatch *w) {
    Lanes push = (given[0] + change[0]) * w->outward[0] + (given[1] + change[1]) * w->outward[1];
    for (int axis = 0; axis < 2; axis++)
        change[axis] = CHOOSE(push > SPREAD(0), -given[axis], change[axis]);
}

KERNEL_FUNCTION void sweepWeb(SlotVelocity *velocities, WebBatch *batches, size_t count,
                              float momentum) {
    for (size_t i = 0; i < count; i++) {
        WebBatch *w = &batches[i];
        Gathered a;
        Gathered b;
        Lanes miss[2];
        Lanes given[2];
        gather(&a, velocities, w->a);
        gather(&b, velocities, w->b);
        partingSpeed(miss, w, &a, &b);
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            given[axis] = w->impulse[axis] + (w->impulse[axis] - w->lastImpulse[axis]) * momentum;
            w->lastImpulse[axis] = w->impulse[axis];
            miss[axis] = COARSE(-w->offset[axis] - w->softness * given[axis] - miss[axis]);
        }
        Lanes change[] = {w->massX * miss[0] + w->massXy * miss[1],
                          w->massXy * miss[0] + w->massY * miss[1]};
        if (w->anyRope) neverPush(change, given, w);
        w->impulse[0] = given[0] + change[0];
        w->impulse[1] = given[1] + change[1];
        pull(velocities, w, &a, &b, change);
    }
}
