/* Trigonometry, exact signs and rotations. */
#include "core/math/exact.h"
#include "core/math/pose.h"
#include "core/math/trigonometry.h"
#include "tests/unit/core/specimens.h"

static void test_trigonometry_matches_the_c_library(void **state) {
    (void)state;
    for (int i = 0; i < 20000; i++) {
        double angle = random_between(-1, 1) * pow(10, random_between(-9, 9));
        assert_near(sine_cosine_of(angle).sine, sin(angle), 2 * DBL_EPSILON);
        assert_near(sine_cosine_of(angle).cosine, cos(angle), 2 * DBL_EPSILON);
        double run = random_between(-2, 2);
        assert_near(arc_tangent(angle, run), atan2(angle, run), 4 * DBL_EPSILON);
    }
    assert_true(sine_cosine_of(0).sine == 0 && sine_cosine_of(0).cosine == 1);
}

static void test_a_side_is_exact_one_step_from_the_line(void **state) {
    (void)state;
    col_vec start = vec(12, 12, 0);
    col_vec end = vec(24, 24, 0);
    for (int i = 0; i < 64; i++) {
        double x = 0.5 + i * DBL_EPSILON / 2;
        assert_true(exact_side(start, end, vec(x, x, 0)) == 0);
        assert_true(exact_side(start, end, vec(x, nextafter(x, 1), 0)) > 0);
        assert_true(exact_side(vec(nextafter(x, 1), x, 0), start, end) < 0);
    }
}

static void test_a_sliver_keeps_its_normal(void **state) {
    (void)state;
    /* All three lie in the plane x + y + z = 0, and within 1e-12 of one line. */
    double hair = 0x1p-40;
    col_vec normal = triangle_normal(vec(0, 0, 0), vec(3 + hair, 4, -7 - hair),
                                     vec(6 + 3 * hair, 8 - hair, -14 - 2 * hair));
    assert_vec_near(vec_abs(vec_unit(normal)), vec_all(sqrt(1.0 / 3)), 1e-15);
}

static void test_normalising_twice_changes_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 20000; i++) {
        col_quat once = any_rotation(3);
        col_quat twice = once;
        assert_int_equal(col_quat_normalize(&twice), COL_OK);
        assert_true(quat_equal(once, twice));
    }
    col_vec tiny = vec(3e-320, 0, -4e-320);
    col_vec huge = vec(3e300, 4e300, 0);
    assert_true(col_vec_normalize(&tiny) == COL_OK && col_vec_normalize(&huge) == COL_OK);
    assert_vec_near(tiny, vec(0.6, 0, -0.8), 1e-4);
    assert_vec_near(huge, vec(0.6, 0.8, 0), 1e-15);
    assert_int_equal(col_vec_normalize(&(col_vec){0, 0, 0}), COL_INVALID);
    assert_int_equal(col_quat_normalize(&(col_quat){0, NAN, 0, 1}), COL_INVALID);
}

static void test_rotations_blend_by_the_shorter_arc_at_an_even_rate(void **state) {
    (void)state;
    col_pose from = {vec(0, 0, 0), col_quat_from_angle(3)};
    col_pose to = {vec(4, 0, 0), col_quat_from_angle(-3)};
    col_pose between = pose_between(&from, &to, 0.25);
    double angle = 3 + (2 * PI - 6) / 4;
    assert_vec_near(pose_outward(&between, vec(1, 0, 0)), vec(1 + cos(angle), sin(angle), 0),
                    1e-14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_trigonometry_matches_the_c_library),
        cmocka_unit_test(test_a_side_is_exact_one_step_from_the_line),
        cmocka_unit_test(test_a_sliver_keeps_its_normal),
        cmocka_unit_test(test_normalising_twice_changes_nothing),
        cmocka_unit_test(test_rotations_blend_by_the_shorter_arc_at_an_even_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
