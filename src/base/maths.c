#include "base/maths.h"

// Taylor series in Horner's form, good to the last place for |x| <= pi/4.
static Vec turnNearZero(double x) {
    static const double SINE[] = {
        1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
        1.0 / 362880,          -1.0 / 5040,          1.0 / 120,        -1.0 / 6};
    static const double COSINE[] = {
        1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
        1.0 / 40320,          -1.0 / 720,         1.0 / 24,        -1.0 / 2};
    double square = x * x;
    double sine = 0;
    double cosine = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        sine = (sine + SINE[i]) * square;
        cosine = (cosine + COSINE[i]) * square;
    }
    return (Vec){1 + cosine, x + x * sine};
}

// fmod(degrees, 360), which takes a step for each bit of the quotient.
static double withinOneTurn(double degrees) {
    if (degrees < 360) return degrees;
    if (degrees > 1e9) return fmod(degrees, 360);
    double rest = degrees - 360.0 * (int)(degrees / 360);
    return rest < 0 ? rest + 360 : rest;
}

Vec turnFromDegrees(double degrees) {
    if (!isfinite(degrees)) return (Vec){1, 0};
    // The remainder and round are exact, so they are the same everywhere.
    double reduced = withinOneTurn(fabs(degrees));
    double quarters = round(reduced / 90);
    double rest = reduced - 90 * quarters;
    Vec turn = turnNearZero(rest * RADIANS_PER_DEGREE);
    // The angles of every textbook get their known values: sin 30 is 0.5, not a hair less.
    if (fabs(rest) == 30) turn = (Vec){sqrt(0.75), copysign(0.5, rest)};
    if (fabs(rest) == 45) turn = (Vec){sqrt(0.5), copysign(sqrt(0.5), rest)};
    for (int i = 0; i < (int)quarters; i++)
        turn = vecPerp(turn);
    return (Vec){turn.x + 0.0, (degrees < 0 ? -turn.y : turn.y) + 0.0};
}

Vec turnFromRadians(double radians) {
    if (fabs(radians) <= PI / 4) return turnNearZero(radians);
    return turnFromDegrees(radians / RADIANS_PER_DEGREE);
}

// x (1 + s/3 + s^2/5 + ...), for |s| <= 0.04.
static double oddSeries(double x, double s) {
    double sum = 0;
    for (int n = 25; n >= 3; n -= 2)
        sum = (sum + 1.0 / n) * s;
    return x + x * sum;
}

// For 0 <= ratio <= 1. Halving the angle twice brings it within reach of the series.
static double arctangentDegrees(double ratio) {
    if (ratio == 1) return 45;
    for (int i = 0; i < 2; i++)
        ratio /= 1 + sqrt(1 + ratio * ratio);
    return 4 * oddSeries(ratio, -ratio * ratio) / RADIANS_PER_DEGREE;
}

double degreesOf(Vec direction) {
    double x = fabs(direction.x);
    double y = fabs(direction.y);
    if (x == 0 && y == 0) return 0;
    double degrees = y <= x ? arctangentDegrees(y / x) : 90 - arctangentDegrees(x / y);
    if (direction.x < 0) degrees = 180 - degrees;
    return direction.y < 0 && degrees < 180 ? -degrees : degrees;
}

// ln(m 2^e) = 2 artanh((m - 1) / (m + 1)) + e ln 2
double naturalLog(double x) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    if (mantissa < sqrt(0.5)) {
        mantissa *= 2;
        exponent--;
    }
    double z = (mantissa - 1) / (mantissa + 1);
    return 2 * oddSeries(z, z * z) + exponent * 0.69314718055994530942;
}
