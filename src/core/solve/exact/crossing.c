// The Illinois form of false position. Every third look halves the span, in case of a corner.
#include "core/solve/exact/crossing.h"

enum { MOST_LOOKS = 3 * 48 };

double crossingTime(Crossing crossing) {
    double enough = 1e-5 * crossing.skin;
    double *times = crossing.times;
    double lengths[] = {crossing.lengths[0] + enough / 2, crossing.lengths[1] + enough / 2};
    double finest = (times[1] - times[0]) * 0x1p-48;
    for (int look = 0, lastMoved = -1; look < MOST_LOOKS && times[1] - times[0] > finest; look++) {
        double time = times[0] + (times[1] - times[0]) * lengths[0] / (lengths[0] - lengths[1]);
        if (look % 3 == 2 || !(time > times[0] && time < times[1]))
            time = (times[0] + times[1]) / 2;
        if (time == times[0] || time == times[1]) break;
        double length = crossing.lengthAt(crossing.context, time);
        if (length < 0 && length >= -enough) return time;
        int moved = length < 0;
        times[moved] = time;
        lengths[moved] = length + enough / 2;
        if (moved == lastMoved) lengths[!moved] /= 2;
        lastMoved = moved;
    }
    return times[1];
}
