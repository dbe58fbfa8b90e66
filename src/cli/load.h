// From a SCENE argument, with its --script and --set, to a scene or a run.
#ifndef PLUMMET_CLI_LOAD_H
#define PLUMMET_CLI_LOAD_H

#include "cli/options.h"

typedef struct Scene Scene;
typedef struct Timeline Timeline;

// `name` is a demo's name, else a file, or "-". `arguments` may be NULL.
bool loadScene(const char *name, const Arguments *arguments, Scene *scene, Error *error);

// The first operand's run, at the frame that --at names or else at 0. NULL on failure.
Timeline *loadTimeline(const Arguments *arguments, Error *error);

// Whether `name` means a file, rather than a demo or standard input.
bool sceneIsFile(const char *name);

#endif
