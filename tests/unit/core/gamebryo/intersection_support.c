/* Shapes and checks for the tests of col_intersect. */
#include "tests/unit/core/gamebryo/intersection_support.h"

#include "core/math/pose.h"

#define TOLERANCE 1e-12

col_shape shape_at(col_shape shape, double x, double y, double z) {
    shape.pose.position = vec(x, y, z);
    return shape;
}

col_shape shape_turned(col_shape shape, col_vec axis, double degrees) {
    double half = degrees * M_PI / 360;
    axis = vec_scale(vec_unit(axis), sin(half));
    shape.pose.rotation = (col_quat){axis.x, axis.y, axis.z, cos(half)};
    return shape;
}

col_approach approach_with(col_vec velocity_a, col_vec velocity_b, double dt) {
    col_approach approach = col_approach_default();
    approach.velocity_a = velocity_a;
    approach.velocity_b = velocity_b;
    approach.dt = dt;
    return approach;
}

col_approach approach_swapped(col_approach approach) {
    col_vec velocity_a = approach.velocity_a;
    approach.velocity_a = approach.velocity_b;
    approach.velocity_b = velocity_a;
    return approach;
}

col_intersection intersection_of(col_shape a, col_shape b, col_approach approach) {
    col_intersection found;
    assert_int_equal(col_intersect(&a, &b, &approach, NULL, &found), COL_OK);
    return found;
}

expected_meeting meeting_at(double time, col_vec point, col_vec normal_a) {
    return (expected_meeting){time, point, normal_a, vec_negate(normal_a)};
}

void expect_in_this_order(col_shape a, col_shape b, col_approach approach, expected_meeting want) {
    col_intersection found = intersection_of(a, b, approach);
    assert_true(found.hit);
    assert_near(found.time, want.time, TOLERANCE * fabs(want.time));
    assert_vec_near(found.point, want.point, TOLERANCE * (1 + vec_length(want.point)));
    assert_vec_near(found.normal_a, vec_unit(want.normal_a), TOLERANCE);
    assert_vec_near(found.normal_b, vec_unit(want.normal_b), TOLERANCE);
}

void expect_meeting(col_shape a, col_shape b, col_approach approach, expected_meeting want) {
    expect_in_this_order(a, b, approach, want);
    expect_in_this_order(b, a, approach_swapped(approach),
                         (expected_meeting){want.time, want.point, want.normal_b, want.normal_a});
}
