/* Wide numbers, against the processor's own correctly rounded arithmetic and against algebra. */
#include "core/math/wide.h"

#include "tests/unit/core/numbers.h"

enum { ROUNDS = 5000 };

/* From the least double up to the largest coordinates. */
static double any_size(void) {
    double digits = random_between(-1, 1);
    return ldexp(digits, random_whole(0, 1) ? random_whole(-1074, 33) : random_whole(-40, 33));
}

static void a_ratio_is_rounded_as_a_division_is(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        double above = random_between(-1e9, 1e9);
        double below = random_between(-3, 3);
        wide factor = wide_difference(1e9, any_size());
        wide first = wide_of(above);
        wide second = wide_of(below);
        first = wide_multiply(&first, &factor);
        second = wide_multiply(&second, &factor);
        assert_near(wide_ratio(&first, &second), above / below, 0);
    }
}

static void a_sum_loses_nothing(void **state) {
    (void)state;
    wide one = wide_of(1);
    for (int round = 0; round < ROUNDS; round++) {
        double kept = any_size();
        double passing = any_size();
        wide difference = wide_difference(kept, passing);
        assert_int_equal(difference.sign, (kept > passing) - (kept < passing));
        wide added = wide_of(passing);
        wide sum = wide_add(&difference, &added);
        assert_near(wide_ratio(&sum, &one), kept, 0);
    }
}

static void a_product_of_four_loses_nothing(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        wide a = wide_difference(4e9, 5e-324);
        wide b = wide_difference(any_size(), -5e-324);
        wide ab = wide_multiply(&a, &b);
        wide aa = wide_multiply(&a, &a);
        wide bb = wide_multiply(&b, &b);
        assert_int_equal(wide_determinant(&ab, &ab, &aa, &bb).sign, 0);
        wide least = wide_of(5e-324);
        wide more = wide_add(&bb, &least);
        assert_int_equal(wide_determinant(&ab, &ab, &aa, &more).sign, -1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ratio_is_rounded_as_a_division_is),
        cmocka_unit_test(a_sum_loses_nothing),
        cmocka_unit_test(a_product_of_four_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
