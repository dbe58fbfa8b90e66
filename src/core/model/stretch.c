#include "core/model/stretch.h"

#include "base/pair.h"

// What so many derivatives multiply each term by.
static const double FACTORS[4][STRETCH_TERMS] = {{1, 1, 1, 1, 1, 1, 1, 1},
                                                 {0, 1, 2, 3, 4, 5, 6, 7},
                                                 {0, 0, 2, 6, 12, 20, 30, 42},
                                                 {0, 0, 0, 6, 24, 60, 120, 210}};

double stretchAt(const Stretch *stretch, int axis, int order, double time) {
    double sum = 0;
    for (int k = STRETCH_TERMS - 1; k >= order; k--)
        sum = sum * (time - stretch->from) + FACTORS[order][k] * stretch->terms[axis][k];
    return sum;
}

static inline __attribute__((always_inline)) double sizeAt(const Stretch *stretch, int order,
                                                           double time) {
    Pair sum = {0, 0};
#pragma GCC unroll 8
    for (int k = STRETCH_TERMS - 1; k >= order; k--)
        sum = sum * (time - stretch->from) +
              FACTORS[order][k] * (Pair){stretch->terms[0][k], stretch->terms[1][k]};
    return vecLength((Vec){sum[0], sum[1]});
}

static inline __attribute__((always_inline)) double speedAt(const Stretch *stretch, double time) {
    return sizeAt(stretch, 1, time);
}

// A body that has barely begun to move is far below its greatest `acceleration`.
static bool mayStop(const Stretch *stretch, double middle, double half, double acceleration) {
    double clear = 0.1 * speedAt(stretch, middle);
    return acceleration * half > clear &&
           2 * (sizeAt(stretch, 2, middle) + sizeAt(stretch, 3, middle) * half) * half > clear;
}

// Gauss and Legendre's four points, on pieces in which the speed stays well clear of its corner at
// zero.
static double lengthAround(const Stretch *stretch, double middle, double half, double acceleration,
                           int halvings) {
    static const double POINTS[] = {0.3399810435848563, 0.8611363115940526};
    static const double WEIGHTS[] = {0.6521451548625461, 0.3478548451374538};
    if (halvings > 0 && mayStop(stretch, middle, half, acceleration))
        return lengthAround(stretch, middle - half / 2, half / 2, acceleration, halvings - 1) +
               lengthAround(stretch, middle + half / 2, half / 2, acceleration, halvings - 1);
    double sum = 0;
    for (int i = 0; i < 2; i++)
        sum += WEIGHTS[i] * (speedAt(stretch, middle - POINTS[i] * half) +
                             speedAt(stretch, middle + POINTS[i] * half));
    return sum * half;
}

double stretchLength(const Stretch *stretch) {
    double t = stretch->to - stretch->from;
    double acceleration = 0; // at the most
    for (int k = STRETCH_TERMS - 1; k >= 2; k--)
        acceleration = acceleration * t +
                       k * (k - 1) * (fabs(stretch->terms[0][k]) + fabs(stretch->terms[1][k]));
    if (acceleration == 0) return speedAt(stretch, stretch->from) * t;
    double middle = stretch->from + t / 2;
    // Two points are right to sixteen digits where the speed changes so little.
    if (acceleration * t < 1e-4 * (fabs(stretch->terms[0][1]) + fabs(stretch->terms[1][1])))
        return (speedAt(stretch, middle - t / sqrt(12)) + speedAt(stretch, middle + t / sqrt(12))) *
               t / 2;
    return lengthAround(stretch, middle, t / 2, acceleration, 14);
}
