#include "base/banded.h"

#include <math.h>

#include "base/pair.h"

// One past the last index that is within `reach` after k.
static size_t endOfReach(size_t k, size_t reach, size_t count) {
    return k + reach < count ? k + reach + 1 : count;
}

static void exchange(double *a, double *b) {
    double held = *a;
    *a = *b;
    *b = held;
}

// Brings a row up to be row k, where its term in that column is much the larger.
static void choosePivot(const Banded *banded, size_t k, size_t below, size_t right) {
    size_t width = bandedWidth(banded->count);
    double *terms = banded->terms;
    size_t best = k;
    double toBeat = 4 * fabs(terms[k * width + k]);
    for (size_t i = k + 1; i < below; i++) {
        if (__builtin_expect(!(fabs(terms[i * width + k]) > toBeat), true)) continue;
        best = i;
        toBeat = 4 * fabs(terms[i * width + k]);
    }
    banded->exchanges[k] = (uint32_t)best;
    if (best == k) return;
    for (size_t j = k; j < right; j++)
        exchange(&terms[k * width + j], &terms[best * width + j]);
    exchange(&banded->sides[k], &banded->sides[best]);
}

static bool eliminate(Banded *banded) {
    size_t count = banded->count;
    size_t band = banded->band;
    size_t width = bandedWidth(count);
    double *sides = banded->sides;
    double *pivot = banded->terms;
    uint64_t products = 0;
    const Banded local = *banded;
    for (size_t k = 0; k < count; k++, pivot += width) {
        size_t below = endOfReach(k, band, count);
        size_t right = endOfReach(k, 2 * band, count);
        choosePivot(&local, k, below, right);
        double diagonal = pivot[k];
        double side = sides[k];
        if (diagonal == 0) return false;
        double *row = pivot + width;
        for (size_t i = k + 1; i < below; i++, row += width) {
            if (row[k] == 0) continue;
            double factor = row[k] / diagonal;
            for (size_t j = (k + 1) / 2 * 2; j < right; j += 2)
                PAIR_AT(&row[j]) -= factor * PAIR_OF(&pivot[j]);
            row[k] = factor;
            sides[i] -= factor * side;
            products += (right - k + 1) / 2 * 2;
        }
    }
    banded->products = products;
    return true;
}

static bool substitute(const Banded *banded) {
    size_t count = banded->count;
    double *sides = banded->sides;
    double next = 0; // sides[k + 1], without the wait for memory
    for (size_t k = count; k-- > 0;) {
        const double *row = &banded->terms[k * bandedWidth(count)];
        size_t right = endOfReach(k, 2 * banded->band, count);
        double sum = sides[k];
        if (k + 1 < right) sum -= row[k + 1] * next;
        for (size_t j = k + 2; j < right; j++)
            sum -= row[j] * sides[j];
        sides[k] = next = sum / row[k];
        if (!isfinite(next)) return false;
    }
    return true;
}

bool bandedSolve(Banded *banded) {
    return eliminate(banded) && substitute(banded);
}

bool bandedSolveAgain(const Banded *banded) {
    size_t width = bandedWidth(banded->count);
    double *sides = banded->sides;
    for (size_t k = 0; k < banded->count; k++) {
        exchange(&sides[k], &sides[banded->exchanges[k]]);
        size_t below = endOfReach(k, banded->band, banded->count);
        double side = sides[k];
        const double *column = &banded->terms[k];
        for (size_t i = k + 1; i < below; i++)
            sides[i] -= column[i * width] * side;
    }
    return substitute(banded);
}
