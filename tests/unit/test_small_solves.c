// Banded equations and complementarity, against the products that their answers must give back.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/banded.h"
#include "base/lemke.h"
#include "random_world.h"

enum { MOST = 24 };

typedef struct Dense {
    size_t count;
    double terms[MOST][MOST], sides[MOST];
} Dense;

static double rowTimes(const Dense *dense, size_t row, const double *x) {
    double sum = 0;
    for (size_t j = 0; j < dense->count; j++)
        sum += dense->terms[row][j] * x[j];
    return sum;
}

static void requireMet(const Dense *dense, const double *x) {
    double size = 1;
    for (size_t i = 0; i < dense->count; i++)
        size = fmax(size, fabs(x[i]));
    for (size_t i = 0; i < dense->count; i++)
        assert_true(fabs(rowTimes(dense, i, x) - dense->sides[i]) < 1e-12 * size);
}

static void chooseSides(Dense *dense, Dice *dice, double *copy) {
    for (size_t i = 0; i < dense->count; i++)
        copy[i] = dense->sides[i] = diceBetween(dice, -1, 1);
}

// A small diagonal forces exchanges, and what lies outside the columns must never be read.
static void bandedEquationsAreMetTwice(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seedCount(300); seed++) {
        Dice dice = {seed, 0};
        Dense dense = {.count = 1 + seed % MOST};
        double terms[MOST * MOST], x[MOST];
        uint32_t exchanges[MOST];
        Banded banded = {terms, x, exchanges, dense.count, seed / MOST % dense.count, 0};
        for (size_t i = 0; i < dense.count; i++) {
            Columns columns = bandedColumns(&banded, i);
            for (size_t j = 0; j < bandedWidth(dense.count); j++) {
                if (j < dense.count && i <= j + banded.band && j <= i + banded.band)
                    dense.terms[i][j] = diceBetween(&dice, -1, 1) * (i == j ? 0.1 : 1);
                terms[i * bandedWidth(dense.count) + j] =
                    j >= columns.first && j < columns.end ? dense.terms[i][j] : NAN;
            }
        }
        chooseSides(&dense, &dice, x);
        assert_true(bandedSolve(&banded));
        requireMet(&dense, x);
        chooseSides(&dense, &dice, x);
        assert_true(bandedSolveAgain(&banded));
        requireMet(&dense, x);
    }
}

static void singularEquationsAreRefused(void **state) {
    (void)state;
    double terms[] = {1, 2, 2, 4}, sides[] = {1, 1};
    uint32_t exchanges[2];
    assert_false(bandedSolve(&(Banded){terms, sides, exchanges, 2, 1, 0}));
}

// Positive definite and not symmetric, so that there is just one answer.
static Dense definite(Dice *dice, size_t count) {
    Dense dense = {.count = count};
    for (size_t i = 0; i < count; i++) {
        dense.terms[i][i] += 0.01;
        for (size_t j = 0; j < i; j++) {
            double shared = diceBetween(dice, -1, 1), twist = diceBetween(dice, -1, 1);
            dense.terms[i][j] = shared + twist;
            dense.terms[j][i] = shared - twist;
            dense.terms[i][i] += fabs(shared);
            dense.terms[j][j] += fabs(shared);
        }
    }
    return dense;
}

static void pivotingFindsComplements(void **state) {
    (void)state;
    Lemke lemke = {0};
    for (uint64_t seed = 0; seed < seedCount(300); seed++) {
        Dice dice = {seed, 0};
        Dense dense = definite(&dice, 1 + seed % MOST);
        size_t equations = seed / MOST % dense.count;
        double z[MOST];
        chooseSides(&dense, &dice, z);
        assert_true(lemkeBegin(&lemke, dense.count));
        for (size_t i = 0; i < dense.count; i++) {
            memcpy(lemkeRow(&lemke, i), dense.terms[i], dense.count * sizeof(double));
            lemkeRow(&lemke, i)[dense.count] = dense.sides[i];
        }
        assert_true(lemkeSolve(&lemke, equations, z));
        for (size_t i = 0; i < dense.count; i++) {
            double w = rowTimes(&dense, i, z) + dense.sides[i];
            assert_true(fabs(i < equations ? w : fmin(w, z[i])) < 1e-9);
        }
    }
    lemkeFree(&lemke);
}

// w = -z - 1 is negative for every z that is not.
static void pivotingSaysWhereThereIsNone(void **state) {
    (void)state;
    Lemke lemke = {0};
    double z;
    assert_true(lemkeBegin(&lemke, 1));
    lemkeRow(&lemke, 0)[0] = lemkeRow(&lemke, 0)[1] = -1;
    assert_false(lemkeSolve(&lemke, 0, &z));
    lemkeFree(&lemke);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bandedEquationsAreMetTwice),
        cmocka_unit_test(singularEquationsAreRefused),
        cmocka_unit_test(pivotingFindsComplements),
        cmocka_unit_test(pivotingSaysWhereThereIsNone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
