// A body, wall or edge as the engine sees it during one tick: a shape on a path.
#ifndef PLUMMET_CORE_MOVER_H
#define PLUMMET_CORE_MOVER_H

#include "core/joints/joints.h"
#include "core/shapes/contact.h"
#include "core/solve/broadphase.h"
#include "core/tick.h"

typedef enum MoverRole {
    ROLE_STILL,    // a wall, an edge or a fixed body
    ROLE_ACCURATE, // forces bend its path
    ROLE_TEXTBOOK, // a textbook integrator has already chosen its straight line
    ROLE_DRIVEN,   // a fixed body that formulas move
} MoverRole;

// Angles here are radians from +x towards +y, counted from the start of the tick.
typedef struct Mover {
    Vec position, velocity, acceleration; // at `since`
    double angle, spin;
    double since, until; // the span of its present path
    Geometry geometry;

    double inverseMass, inverseInertia;
    Vec facing;         // its x axis at the start of the tick
    Id id;              // of its body
    Index curve;        // the terms of its path beyond a parabola, once it has needed any
    Index constraints;  // the first of its links and lasting contacts
    Index slot;         // its place in the island or crowd being worked on
    uint32_t path;      // counts changes of path, which make predictions stale
    uint8_t role;       // MoverRole
    uint8_t busy;       // costly events in this tick
    bool collide : 1;   // with other bodies
    bool jointed : 1;   // a rigid link holds it
    bool curved : 1;    // `curve` holds for the present path
    bool crowded : 1;   // the crowd solver moves it
    bool moving : 1;    // as Body.moving
    bool deflected : 1; // something solid changed its path
    bool leaning : 1;   // it rests or slides on something
    bool followed : 1;  // its path depends on a live key, or one on its path
} Mover;

enum { PATH_TERMS = STRETCH_TERMS - 2, BOOK_TERMS = 6 };

// With t counted from `since`, x, y and the angle each gain terms[.][k] t^(k+2), and
// heat[k] t^(k+1) is what it has turned into heat. The work that it has been given is alike.
typedef struct PathCurve {
    double terms[3][PATH_TERMS];
    double heat[BOOK_TERMS], work[BOOK_TERMS];
    bool worked;                // the curves of the forces on it hold for this path
    double stride;              // the length of step to try next
    bool eighthOrder;           // which that length is for
    double shortStride;         // and that of a short one, or 0: see rattle.h
    double changeNear;          // until when a change of its constraints calls for short steps
    double angularAcceleration; // with which the path ended
    double suited;              // the length that would have suited the last step
    double switchAt; // when it was last found to be about to pass a step or a corner of a formula
    double lastHop;  // when it last passed one
    int quickHops;   // in a row, with next to no time between them
} PathCurve;

enum { STAGES = 13 }; // the most of a step along a curved path

// The work of one of the world's forces.
typedef struct WorkCurve {
    double powers[STAGES];
    double work[BOOK_TERMS];
} WorkCurve;

// The bodies in the world's order, then the walls and any images of them, then the edges by Side.
typedef struct Arena {
    Tick *tick;
    LIST(Mover) movers;
    LIST(PathCurve) curves;
    LIST(WorkCurve) works;     // for each force
    LIST(uint64_t) jointPairs; // sorted
    LIST(Index) welded; // for each body, the first that it moves as one with; empty with no welds
    Index bodyCount, firstEdge;
    Vec ring;               // as settingsRing, where any body is accurate
    unsigned solidEdges[2]; // a bit for each Side that stops [accurate, line] movers
} Arena;

static inline bool moverIsRound(const Mover *mover) {
    return geometryIsRound(&mover->geometry);
}

// Whether no force moves it.
static inline bool moverIsFixed(const Mover *mover) {
    return mover->role == ROLE_STILL || mover->role == ROLE_DRIVEN;
}

// The solvers' colliders all point into movers.
static inline const Mover *colliderMover(const Collider *collider) {
    return (const void *)((const char *)collider->geometry - offsetof(Mover, geometry));
}

Mover moverOfBody(const Body *body, const Settings *settings);
// Of an accurate one: gives its body the place and the motion that it has at `since`.
void moverStore(const Mover *mover, Body *body, const Settings *settings);
Mover moverOfWall(const Wall *wall);
Mover moverOfEdge(const Settings *settings, Side side);

bool arenaLoad(Arena *arena, Tick *tick);
void arenaFree(Arena *arena);
size_t arenaBytes(const Arena *arena);
// Writes the movers, which all stand at `tick->stopAt`, back to their bodies.
void arenaStore(const Arena *arena);

static inline Body *arenaBody(const Arena *arena, Index mover) {
    return &arena->tick->world->bodies.items[mover];
}

static inline bool arenaEdgeStops(const Arena *arena, const Mover *mover, int side) {
    return arena->solidEdges[mover->role == ROLE_TEXTBOOK] >> side & 1;
}

// A bit for each Side whose edge is solid to the mover and reaches into the bounds.
static inline unsigned arenaEdgesReached(const Arena *arena, const Mover *mover,
                                         const Bounds *bounds) {
    const Settings *settings = &arena->tick->world->settings;
    if (bounds->low.x > 0 && bounds->low.y > 0 && bounds->high.x < settings->width &&
        bounds->high.y < settings->height)
        return 0;
    bool yDown = settingsDown(settings) > 0;
    unsigned sides = (unsigned)(bounds->low.x <= 0) << SIDE_LEFT |
                     (unsigned)(bounds->high.x >= settings->width) << SIDE_RIGHT |
                     (unsigned)(bounds->low.y <= 0) << (yDown ? SIDE_TOP : SIDE_BOTTOM) |
                     (unsigned)(bounds->high.y >= settings->height)
                         << (yDown ? SIDE_BOTTOM : SIDE_TOP);
    return sides & arena->solidEdges[mover->role == ROLE_TEXTBOOK];
}

// Held well inside a float's range, so that sums and products of a few stay finite.
static inline float toFloat(double number) {
    return (float)clamped(number, -1e30, 1e30);
}

// The ends of a rigid link pass through each other, since it could hold them where they overlap.
bool arenaJoined(const Arena *arena, Index a, Index b);
// Finds those pairs again, after a link has come or gone.
bool arenaLoadJoints(Arena *arena);
// Makes two bodies one until then, for a weld that the world does not have yet.
bool arenaFuse(Arena *arena, Index a, Index b);

// Of a wall's mover, or of one of its images.
static inline const Wall *arenaWall(const Arena *arena, Index mover) {
    const World *world = arena->tick->world;
    return &world->walls.items[(mover - arena->bodyCount) % world->walls.count];
}

static inline Id arenaId(const Arena *arena, Index mover) {
    if (mover < arena->bodyCount) return arena->movers.items[mover].id;
    if (mover >= arena->firstEdge) return ID_FIRST_EDGE + (mover - arena->firstEdge);
    return arenaWall(arena, mover)->id;
}

Index arenaSearch(const Arena *arena, Id id);

// NO_INDEX for a thing that is gone. Mostly a body is where counting from the first one puts it.
static inline Index arenaIndex(const Arena *arena, Id id) {
    Index guess = id - arena->movers.items[0].id;
    return guess < arena->bodyCount && arena->movers.items[guess].id == id ? guess
                                                                           : arenaSearch(arena, id);
}

// How two things meet: with the smaller of each.
typedef struct Material {
    double bounce, friction, staticFriction;
} Material;

Material arenaMaterial(const Arena *arena, Index a, Index b);

// The radius of the largest circle inside it. Walls and edges set no scale.
static inline double moverSize(const Mover *mover) {
    return geometryInnerRadius(&mover->geometry);
}

// Lists the movers of a link's bodies, and returns how many there are. An edge, which never moves,
// stands in for the world.
static inline int arenaLinkEnds(const Arena *arena, const Link *link, Index ends[MAX_LINK_BODIES]) {
    Id bodies[MAX_LINK_BODIES];
    int count = linkBodies(link, bodies);
    for (int i = 0; i < count; i++)
        ends[i] = bodies[i] == ID_NONE ? arena->firstEdge : arenaIndex(arena, bodies[i]);
    return count;
}

// Whether it can move any of its bodies. A textbook integrator has already felt an elastic row.
bool arenaRowActs(const Arena *arena, const JointRow *row, const Index *ends);

// The engine's one tolerance: things nearer than this touch, and a motion that covers less in a
// tick is no motion. It is 1e-8 of the smaller thing's size, plus the rounding in their places.
double skinOf(const Mover *a, const Mover *b, double dt);

#endif
