// Seeded random worlds for property tests. They are scene text, so that a failure can be played.
#ifndef PLUMMET_TESTS_RANDOM_WORLD_H
#define PLUMMET_TESTS_RANDOM_WORLD_H

#include "core/step.h"
#include "scene/scene.h"

typedef struct Dice {
    uint64_t seed;
    int64_t throws;
} Dice;

double diceBetween(Dice *dice, double low, double high);
bool diceChance(Dice *dice, double chance);

// What a random world of 30 m by 20 m may hold.
typedef struct Recipe {
    const char *world; // keys for its `world` line
    int mostBodies;
    double fastest;
    bool walls, links, drag;
    bool lossless; // perfectly elastic and smooth
    bool jumbled;  // bodies may start inside each other
} Recipe;

typedef struct Run {
    Text source;
    Scene scene;
    World *world;
    Stepper *stepper;
    EventList events; // of the last step
} Run;

void runRandom(Run *run, const Recipe *recipe, uint64_t seed);
// Starts the scene that is in `source`.
void runSource(Run *run);
void runStep(Run *run);
// Fails the test, printing the scene, unless |value| <= limit.
void runRequire(const Run *run, const char *what, double value, double limit);
void runFree(Run *run);

// How many seeds each property tries: `usual`, unless PLUMMET_SEEDS asks for a longer search.
uint64_t seedCount(uint64_t usual);

#endif
