// The one table of actions. It drives the keys, the help and the hints, which can be clicked.
#ifndef PLUMMET_PLAYER_KEYS_H
#define PLUMMET_PLAYER_KEYS_H

#include "player/building.h"

// Where rows share a key, the one that needs the highest of these wins.
typedef enum Situation {
    IN_SCENE = 1 << 0, // exactly one of these five holds
    IN_GALLERY = 1 << 1,
    IN_HELP = 1 << 2,
    IN_PROMPT = 1 << 3,
    IN_QUESTION = 1 << 4,
    WHILE_PAUSED = 1 << 5,
    WITH_CLICK = 1 << 6,
    WITH_BODIES = 1 << 7,
    WITH_RECIPE = 1 << 8, // a textbook integrator, whose ghost is worth seeing
    WITH_OTHER_RUN = 1 << 9,
    WITH_CHECKS = 1 << 10,
    WITH_CAMERA_MOVED = 1 << 11,
    WITH_EXPLANATION = 1 << 12,
    WITH_TOOLS = 1 << 14,
    WITH_CANNON = 1 << 15,
    WITH_DRIVE = 1 << 16,
    WITH_INSPECTOR = 1 << 17,
    WITH_BODY_IN_HAND = 1 << 18,
    WITH_TOOL_IN_HAND = 1 << 19,
    WHILE_SEEKING = 1 << 20,
} Situation;

typedef enum Topic {
    TOPIC_TIME,
    TOPIC_SEE,
    TOPIC_PLAY,
    TOPIC_CHANGE,
    TOPIC_BUILD,
    TOPIC_COUNT
} Topic;

extern const char *const TOPIC_TITLES[TOPIC_COUNT];

// Added to a code. Shift counts only with keys that type nothing.
enum { WITH_SHIFT = 1 << 24, WITH_CONTROL = 1 << 25 };
enum { MAX_CODES = 8 };

typedef struct Key {
    const char *label;
    // A row may do several things, such as step back and forth; the place of a code here, counted
    // round `ways`, is what `run` gets.
    uint32_t codes[MAX_CODES];
    int ways;
    unsigned needs; // Situation bits

    // One of these three says what it does.
    void (*run)(Player *player, int which);
    size_t flag; // the offset of a bool in a Look
    Tool tool;

    Topic topic;
    const char *help; // NULL keeps it off the help screen

    const char *hint;
    const char *(*hintNow)(const Player *player);
    unsigned shownIf, hiddenIf; // Situation bits: all of these, and none of those
    int rank;                   // where room is short, lower ones are shown first
} Key;

extern const Key KEYS[];
extern const size_t KEY_COUNT;

unsigned keySituation(const Player *player);
// NULL where the code does nothing just now.
const Key *keyFind(unsigned situation, uint32_t code, int *which);
void keyRun(Player *player, const Key *key, int which);
bool keyPress(Player *player, uint32_t code);

#endif
