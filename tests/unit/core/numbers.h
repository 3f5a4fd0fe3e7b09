/* cmocka, with seeded random numbers and checks of doubles. */
#ifndef TESTS_UNIT_CORE_NUMBERS_H
#define TESTS_UNIT_CORE_NUMBERS_H

#include "core/math/vec.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Every program draws the same sequence on every run. */
static inline double random_between(double low, double high) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * ldexp((double)(state >> 11), -53);
}

/* Both ends included. */
static inline int random_whole(int low, int high) {
    return (int)floor(random_between(low, high + 1));
}

static inline void assert_near(double found, double expected, double tolerance) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("%.17g is not within %g of %.17g", found, tolerance, expected);
    }
}

static inline void assert_vec_near(col_vec found, col_vec expected, double tolerance) {
    if (!(vec_distance(found, expected) <= tolerance)) {
        fail_msg("(%.17g, %.17g, %.17g) is not within %g of (%.17g, %.17g, %.17g)", found.x,
                 found.y, found.z, tolerance, expected.x, expected.y, expected.z);
    }
}

#endif
