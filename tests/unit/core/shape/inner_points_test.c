/* A hull drops its inner points, and reaches as far as ever in every direction. */
#include "core/math/tolerance.h"
#include "core/shape/hull.h"
#include "tests/unit/core/specimens.h"

enum { MOST_POINTS = 600 };

/* Returns how many points it keeps. */
static size_t check_hull(const col_vec *points, size_t count) {
    col_shape shape;
    assert_int_equal(col_hull_create(points, count, &shape), COL_OK);
    const col_hull *hull = shape.as.hull;
    for (size_t look = 0; look < count; look++) {
        col_vec direction = look % 2 ? any_direction(3) : vec_sub(points[look], hull->center);
        double of_all = -INFINITY;
        double of_kept = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            of_all = greater(of_all, vec_dot(direction, vec_sub(points[i], hull->center)));
        }
        for (size_t i = 0; i < hull->count; i++) {
            of_kept = greater(of_kept, vec_dot(direction, vec_sub(hull->points[i], hull->center)));
        }
        assert_true(of_kept == of_all);
    }
    size_t kept = hull->count;
    col_shape_release(&shape);
    return kept;
}

static col_vec any_point(int style) {
    switch (style) {
    case 0:
        return any_vector(3, 1);
    case 1:
        return vec(random_whole(-2, 2), random_whole(-2, 2), random_whole(-2, 2));
    default:
        return vec_scale(any_direction(3), 1 - pow(10, random_between(-12, 0)));
    }
}

static void test_no_farthest_point_is_lost(void **state) {
    (void)state;
    for (int round = 0; round < property_rounds(90); round++) {
        col_vec points[MOST_POINTS];
        size_t count = (size_t)random_whole(33, MOST_POINTS);
        col_pose pose = any_pose(3, pow(10, random_between(0, 8)));
        col_vec squash = vec(1, round % 2 ? 1 : pow(10, random_between(-14, 0)), 1);
        for (size_t i = 0; i < count; i++) {
            points[i] = pose_outward(&pose, vec_multiply(any_point(round % 3), squash));
        }
        check_hull(points, count);
    }
}

static void test_a_filled_cube_keeps_its_corners_and_a_slight_bump(void **state) {
    (void)state;
    col_vec points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) {
        points[i] = any_vector(3, 0.999);
    }
    for (int i = 0; i < 8; i++) {
        points[100 + i] = vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    }
    assert_int_equal(check_hull(points, MOST_POINTS), 8);
    points[0] = vec(0.3, 1 + DBL_EPSILON, 0.2);
    assert_int_equal(check_hull(points, MOST_POINTS), 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_farthest_point_is_lost),
        cmocka_unit_test(test_a_filled_cube_keeps_its_corners_and_a_slight_bump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
