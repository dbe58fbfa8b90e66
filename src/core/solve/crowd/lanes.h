// The crowd's inner loops, eight contacts at a time. They use AVX2 where the processor has it;
// every lane does the same plain arithmetic on any processor, so the bits do not depend on that.
// Numbers are floats in the crowd's own units: see Scale.
#ifndef PLUMMET_CORE_LANES_H
#define PLUMMET_CORE_LANES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 8 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(16), may_alias));
typedef int32_t Mask __attribute__((vector_size(sizeof(Lanes)), aligned(16)));

// The four floats of one of the structs below, as one register.
typedef float Quad __attribute__((vector_size(4 * sizeof(float)), may_alias));

// A body's `turn` is its spin or angle times its radius of gyration, and levers are divided by that
// radius. Its inverse mass then serves as its inverse inertia too.
typedef struct __attribute__((aligned(16))) SlotVelocity {
    float x, y, turn;
    float inverseMass;
} SlotVelocity;

// Since the pairs were found.
typedef struct __attribute__((aligned(16))) SlotTravel {
    float x, y, turn;
    float swept; // the way that turning alone has taken its corners, there and back
} SlotTravel;

// Contacts of a group share batches. Those that were open mostly stay so, and sweeps pass them by.
typedef enum ContactGroup { GROUP_PRESSED, GROUP_OPEN, GROUP_STILL, CONTACT_GROUPS } ContactGroup;

// The lanes measure two balls, or two boxes, themselves. A lane of boxes or of other flat faces
// holds both ends of their contact, which have one normal and one friction.
typedef enum BatchKind { BATCH_BALLS, BATCH_BOXES, BATCH_FACES, BATCH_ANY, BATCH_KINDS } BatchKind;

// What measuring a contact needs to know of a body: three quads, as when the pairs were found.
typedef struct __attribute__((aligned(16))) Trait {
    float x, y, xRest, yRest;         // a float has too few digits for a place
    float halfX, halfY, cosine, sine; // any other shape than a box has its size for both halves
    float perGyration;                // 0 where it cannot turn
    float friction, staticFriction;
    float reach;                     // how far it may stray
    uint32_t colors[CONTACT_GROUPS]; // that its contacts have taken
    uint8_t kind;                    // the BatchKind that it makes with its like
    bool supported;                  // a contact presses on it, or a joint holds it
} Trait;

// One point of each lane's contact.
typedef struct Points {
    Lanes mass;
    Lanes slack;       // the speed at which it may close in this substep
    Lanes force;       // of the last substep, from which this one starts
    Lanes impulse;     // what this solve has added to that
    Lanes lastImpulse; // the same, a sweep ago
    Lanes leverA, leverB;
    Lanes distance; // as measured, less what the bodies' travel then accounted for
} Points;

// Contacts that share no body that can move, or else that all have one body for the same end: a
// hub, which has too many for each to get a batch of its own. Each then has an eighth of its mass.
// A lane whose masses are zero holds no contact, and only watches for its pair to come near.
typedef struct Batch {
    uint32_t a[LANES], b[LANES]; // slots
    Lanes normalX, normalY;
    Lanes tangentLeverA, tangentLeverB, tangentMass, friction;
    Lanes perSize; // of the smaller body
    Lanes tangentForce, tangentImpulse, lastTangentImpulse;
    Points first;
    Lanes slid, swept; // likewise less the travel
    Lanes curvature;   // sliding by s opens the gap by curvature s^2
} Batch;

typedef struct BatchHead {
    uint32_t second; // its other Points, where it has two
    uint32_t labels; // the first of its LaneLabels, unless it is of balls or boxes
    uint8_t kind;    // BatchKind
    uint8_t color;   // contacts of one colour share no body
} BatchHead;

static inline bool kindHasTwoPoints(BatchKind kind) {
    return kind == BATCH_BOXES || kind == BATCH_FACES;
}

// Static friction holds where the surfaces pass by less than this share of the size in a tick.
#define STICKING_SLIP 1e-3F

// `still` is the slot of whatever never moves.
static inline bool batchHasHub(const uint32_t *ends, uint32_t still) {
    return ends[0] == ends[1] && ends[0] < still;
}

// What the kernel works on.
typedef struct Pass {
    SlotVelocity *velocities;
    const SlotTravel *travels;
    const Trait *traits;
    Batch *batches;
    Points *seconds;
    const BatchHead *heads;
    const uint32_t *order; // of batches
    size_t count;          // in `order`
    uint32_t still;        // see batchHasHub
    float ringX, ringY;    // the lengths after which places repeat, or 0
    float graze; // corners that pass within this share of the smaller size make no contact
} Pass;

// Pairs of one kind that may be near.
typedef struct Sieve {
    uint32_t a[LANES], b[LANES];
} Sieve;

typedef enum SurveyGoal {
    SURVEY_STEP,    // a gap may close in the substep, and an overlap may not grow
    SURVEY_FINISH,  // no move follows, so only what already presses is held
    SURVEY_PROJECT, // the "velocities" are shifts that leave no overlap above `allowedOverlap`
} SurveyGoal;

// A bit for each lane of a batch.
typedef struct LaneFlags {
    uint16_t landing; // for each point: it is open, and closes hard within the substep
    uint8_t stale;    // the bodies have slid or turned too far from where it was measured
    bool changed;     // a lane has been written since
} LaneFlags;

typedef struct ContactSurvey {
    SurveyGoal goal;
    bool again; // of only the batches in the order, which have just been measured
    float substep;
    float hardLanding;    // a speed
    float clinging;       // a gap that a pressed contact leaves open: to chase it would make energy
    float allowedOverlap; // of the smaller size, like the one before and the next two
    float overlap;        // out: raised to the worst
    float haste;          // out: raised to the greatest speed of one body past another nearby
    uint32_t measured;    // out: raised by the batches that it measured again
    LaneFlags *flags;     // out: for each batch
} ContactSurvey;

typedef struct ContactSweep {
    float kick;        // for how long the last substep's forces have acted
    float momentum;    // the share of the last sweep's change that has been given again
    float grip;        // 1, or 0 for no friction
    float residual;    // out: the greatest change of a contact's speed, over its size
    float unrest;      // out: the sum of the squares of the changes, each over its mass
    float progress;    // out: negative where the momentum has overshot
    uint32_t *pressed; // out, unless NULL: the batches that have a force or an impulse
    size_t pressedCount;
} ContactSweep;

// Hinges, rods and ropes of a net that is too dense to factor. No two in a batch share a body.
typedef struct WebBatch {
    uint32_t a[LANES], b[LANES]; // slots; an empty lane has that of what never moves
    Lanes levers[2][2];          // of a and of b by now, along x and y
    Lanes massX, massY, massXy;  // the impulse that takes away a miss
    Lanes offset[2], softness;   // miss = how fast the anchors part + offset + softness impulse
    Lanes impulse[2], lastImpulse[2];
    Lanes outward[2]; // along a rope, from a to b
    Lanes arms[2][2]; // in the axes of their Traits
    Lanes length;     // 0 for a hinge
    Lanes force[2];   // on b, in the last substep
    Lanes total[2];   // the impulse in this tick
    Mask rope;
    bool anyRope;
} WebBatch;

typedef struct WebAim {
    float kick;    // for how long the last forces are to act
    float mending; // the share of each gap that is to close in a unit of time
    float keeping; // the share of the speed with which it grows that is to stay
    float closing; // the share of its slack that a rope may take up in a unit of time
    float softness;
    size_t widest; // out: the lane whose gap is the greatest share of its size
} WebAim;

typedef struct Kernel {
    // A bit for each pair that may touch while its bodies keep to their courses for `span`.
    unsigned (*sift)(const Pass *pass, const Sieve *sieve, BatchKind kind, const Quad *courses,
                     float span);
    // Measures the batches of balls and boxes. Corners that will meet within `substep` make a
    // contact. Returns the deepest overlap, as a share of the smaller size.
    float (*measure)(const Pass *pass, float substep);
    // Sets each contact's slack. It measures stale balls and boxes again, and flags the rest.
    void (*survey)(const Pass *pass, ContactSurvey *survey);
    // Lets each contact's last force act for a while.
    void (*warmStart)(const Pass *pass, float kick);
    // One pass of projected Gauss-Seidel.
    void (*sweep)(const Pass *pass, ContactSweep *sweep);
    // v += momentum (v - last), and last = v as it was. `count` is even.
    void (*extrapolate)(SlotVelocity *velocities, SlotVelocity *last, size_t count, float momentum);
    // Works out the contacts' normal masses again, after the bodies' have changed.
    void (*weigh)(const Pass *pass);
    // Ends a solve: the forces gain `gain` times the impulses, which are cleared.
    void (*commit)(const Pass *pass, float kick, float gain);
    // Starts a solve of a web's batches, where the bodies are by now; and one pass over them.
    void (*aimWeb)(const Pass *pass, WebBatch *batches, size_t count, WebAim *aim);
    void (*sweepWeb)(SlotVelocity *velocities, WebBatch *batches, size_t count, float momentum);
} Kernel;

#if defined(__x86_64__) && !defined(PLUMMET_PORTABLE)
#define HAS_WIDE_KERNEL
extern const Kernel WIDE_KERNEL;
#endif

// The quickest that this processor can run.
const Kernel *lanesKernel(void);

#endif
