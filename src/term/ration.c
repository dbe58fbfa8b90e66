#include "term/ration.h"

#include <math.h>

// A short burst, such as opening a scene, is paid for by the quiet before it.
static const double SAVINGS_SECONDS = 1;

Ration rationStart(double share, double now, double used) {
    return (Ration){share, share * SAVINGS_SECONDS, now, used};
}

double rationRestUntil(Ration *ration, double now, double used) {
    double earned = ration->share * (now - ration->time);
    double spent = used - ration->used;
    ration->credit = fmin(ration->credit + earned - spent, ration->share * SAVINGS_SECONDS);
    ration->time = now;
    ration->used = used;
    return now - ration->credit / ration->share;
}
