// Which ropes of a net are taut. Trial finds only a few more with each factoring, and makes energy
// if it is cut short. Here every rope is eased instead, as in an interior-point method: it has both
// some pull and some gap, and acts as a spring whose weight is their ratio. Each solve shrinks one
// of the two, and a handful is enough for any net.
#ifndef PLUMMET_CORE_CROWD_EASING_H
#define PLUMMET_CORE_CROWD_EASING_H

#include "core/solve/crowd/linkage.h"

// Whether a solve has left too many ropes on the wrong side of their stops to go on by trial.
bool easingIsWanted(const Linkage *linkage);

// Once the rows are aimed: guesses each pull and gap from the last forces and the free velocities.
void easingStart(Linkage *linkage);
// Sets each rope's `share` and `lean`, for the next factoring.
void easingWeigh(Linkage *linkage);
// Learns from a solve. False once every rope is near enough to taut or to free.
bool easingFollow(Linkage *linkage);
// Keeps only this share of what each rope gives at rest. With none it is a damper, and can make no
// energy.
void easingDamp(Linkage *linkage, double kept);
// Sets each rope's bound.
void easingFinish(Linkage *linkage);

// Takes one more round where contacts or breaks have pulled ropes past their length, and returns
// whether they had.
bool easingResume(Linkage *linkage);

#endif
