/* The run backward or forward to the first moment of contact. */
#include "tests/unit/core/gamebryo/intersection_support.h"

static const col_vec STILL = {0, 0, 0};
static const col_vec X = {1, 0, 0};
static const col_vec Z = {0, 0, 1};

static col_shape ball_at(double x, double y, double z) {
    return shape_at(col_sphere(1), x, y, z);
}

static void shapes_that_are_apart_run_forward_for_dt(void **state) {
    (void)state;
    col_approach approach = approach_with(vec(3, 0, 0), vec(-1, 0, 0), 2);
    expect_meeting(ball_at(0, 0, 0), ball_at(6, 0, 0), approach, meeting_at(1, vec(4, 0, 0), X));
    approach.dt = 0.999;
    assert_false(intersection_of(ball_at(0, 0, 0), ball_at(6, 0, 0), approach).hit);
    approach.dt = INFINITY;
    assert_false(intersection_of(ball_at(6, 0, 0), ball_at(0, 0, 0), approach).hit);
}

static void a_motion_that_ends_in_a_touch_is_a_contact(void **state) {
    (void)state;
    col_shape cube = col_box(vec_all(1));
    col_approach approach = approach_with(vec(2, 0, 0), STILL, 2);
    expected_meeting at_the_end = meeting_at(2, vec(5, 0, 0), X);
    expect_meeting(ball_at(0, 0, 0), ball_at(6, 0, 0), approach, at_the_end);
    expect_meeting(cube, shape_at(cube, 6, 0, 0), approach, at_the_end);
    expect_meeting(ball_at(0, 0, 0), col_halfspace(vec(-1, 0, 0), -5), approach, at_the_end);
}

static void a_graze_is_a_contact(void **state) {
    (void)state;
    col_approach approach = approach_with(X, STILL, 20);
    col_shape cube = col_box(vec_all(1));
    expect_meeting(ball_at(0, 0, 0), ball_at(6, 0, 2), approach, meeting_at(6, vec(6, 0, 1), Z));
    expect_meeting(ball_at(0, 0, 0), shape_at(cube, 6, 0, 2), approach,
                   meeting_at(5, vec(5, 0, 1), Z));
    expect_meeting(cube, shape_at(cube, 6, 0, 2), approach,
                   meeting_at(4, vec(5, 0, 1), vec(1, 0, 1)));
    assert_false(intersection_of(ball_at(0, 0, 0), ball_at(6, 0, 2 + 1e-8), approach).hit);
}

static void a_slanting_approach_ends_on_the_surface(void **state) {
    (void)state;
    expect_meeting(col_sphere(2), shape_at(col_sphere(3), 10, 4, 0), approach_with(X, STILL, 20),
                   meeting_at(7, vec(8.2, 1.6, 0), vec(3, 4, 0)));
}

static void shapes_that_meet_run_backward_within_max_backtrack(void **state) {
    (void)state;
    col_approach approach = approach_with(X, STILL, 0);
    expect_meeting(ball_at(0, 0, 0), ball_at(1, 0, 0), approach, meeting_at(-1, vec(0, 0, 0), X));
    expect_meeting(ball_at(0, 0, 0), ball_at(0.5, 0, 0), approach,
                   meeting_at(0, vec(-0.5, 0, 0), X));
}

static void a_touch_begins_now_unless_they_are_leaving(void **state) {
    (void)state;
    col_approach approach = approach_with(vec(8, 0, 0), STILL, 0);
    expect_meeting(ball_at(0, 0, 0), ball_at(2, 0, 0), approach, meeting_at(0, vec(1, 0, 0), X));
    expect_meeting(ball_at(0, 0, 0), ball_at(0, 0, 2), approach, meeting_at(0, vec(0, 0, 1), Z));
    expect_meeting(ball_at(0, 0, 0), ball_at(-2, 0, 0), approach,
                   meeting_at(-0.5, vec(-3, 0, 0), X));
}

static void rising_out_of_a_halfspace_has_no_first_moment(void **state) {
    (void)state;
    expect_meeting(col_halfspace(Z, 0), ball_at(0, 0, 0.5), approach_with(STILL, Z, 0),
                   meeting_at(0, vec(0, 0, -0.5), Z));
}

static void great_speeds_and_times_cost_no_accuracy(void **state) {
    (void)state;
    col_approach approach = approach_with(vec(1e9, 0, 0), STILL, 1e300);
    approach.max_backtrack = 1e300;
    expect_meeting(ball_at(0, 0, 0), ball_at(1.5, 0, 0), approach,
                   meeting_at(-5e-10, vec(0.5, 0, 0), X));
    expect_meeting(ball_at(0, 0, 0), ball_at(3, 0, 0), approach, meeting_at(1e-9, vec(2, 0, 0), X));
    approach.velocity_a = vec(1e-30, 0, 0);
    expect_meeting(ball_at(0, 0, 0), ball_at(3, 0, 0), approach, meeting_at(1e30, vec(2, 0, 0), X));
    expect_meeting(col_halfspace(Z, 0), ball_at(0.1, 0, 2),
                   approach_with(vec(1e9, 0, 0), vec(0, 0, -1), 5),
                   meeting_at(1, vec(0.1, 0, 0), Z));
}

/* Squares at z = 0, from x = 0 to `count`, of two triangles each. */
static col_shape strip_mesh(uint32_t count) {
    col_vec vertices[2 * 65];
    uint32_t indices[6 * 64];
    for (uint32_t i = 0; i < 2 * (count + 1); i++) {
        vertices[i] = vec(floor(i / 2.0), i % 2, 0);
    }
    for (uint32_t i = 0; i < 6 * count; i++) {
        indices[i] = i / 3 + i % 3;
    }
    col_shape mesh;
    assert_int_equal(
        col_mesh_create(vertices, (size_t)2 * (count + 1), indices, (size_t)2 * count, NULL, &mesh),
        COL_OK);
    return mesh;
}

static void a_mesh_answers_as_its_first_triangle_to_touch(void **state) {
    (void)state;
    col_shape mesh = strip_mesh(8);
    col_shape capsule = col_capsule(vec(3.75, 0.75, 3), vec(3.75, 0.75, 5), 1);
    col_approach falling = approach_with(vec(0, 0, -1), STILL, 9);
    expect_meeting(capsule, mesh, falling, meeting_at(2, vec(3, 1, 0), vec(0, 0, -1)));
    assert_int_equal(intersection_of(capsule, mesh, falling).piece.triangle, 7);
    assert_int_equal(intersection_of(mesh, capsule, approach_swapped(falling)).piece.triangle, -1);
    col_shape_release(&mesh);
}

static void the_run_backward_crosses_from_piece_to_piece(void **state) {
    (void)state;
    col_shape mesh = strip_mesh(64);
    col_shape ball = ball_at(59.2, 0.5, 0.6);
    col_approach rolling = approach_with(vec(100, 0, 0), STILL, 0);
    expect_meeting(ball, mesh, rolling, meeting_at(-0.6, vec(0, 0.5, 0), vec(0.8, 0, -0.6)));
    col_intersection found;
    assert_int_equal(col_intersect(&ball, &mesh, &rolling, &(col_work){.remaining = 500}, &found),
                     COL_TOO_COMPLEX);
    rolling.max_backtrack = 0.5;
    expect_meeting(ball, mesh, rolling, meeting_at(0, vec(59.2, 0.5, 0), vec(0, 0, -1)));
    col_shape_release(&mesh);
}

static void a_compound_answers_by_the_rule_of_its_part(void **state) {
    (void)state;
    const col_shape parts[] = {ball_at(-9, 1, 0), shape_at(col_obb(vec(4, 3, 1)), 5, 3, 0)};
    const char *const names[] = {"passed", "struck"};
    col_shape compound;
    assert_int_equal(col_compound_create(parts, names, 2, &compound), COL_OK);
    col_shape box = shape_at(col_obb(vec(1, 2, 3)), 1, 0, 0);
    col_approach approach = approach_with(vec(100, 0, 0), STILL, 0);
    expect_meeting(
        box, compound, approach,
        (expected_meeting){-0.01, vec(1, 1, 0), vec(1, 0.25, 0), vec(-0.25, -2.0 / 9, 0)});
    assert_string_equal(intersection_of(box, compound, approach).piece.part, "struck");
    col_shape_release(&compound);
}

static col_status status_of(col_shape a, col_shape b, col_approach approach) {
    col_intersection found;
    return col_intersect(&a, &b, &approach, NULL, &found);
}

static void bad_input_is_refused(void **state) {
    (void)state;
    col_shape ball = col_sphere(1);
    assert_int_equal(status_of(ball, ball, (col_approach){.dt = -1}), COL_INVALID);
    assert_int_equal(status_of(ball, ball, (col_approach){.max_backtrack = NAN}), COL_INVALID);
    assert_int_equal(status_of(ball, ball, (col_approach){.velocity_b.y = INFINITY}), COL_INVALID);
    assert_int_equal(status_of(ball, col_2d(ball), col_approach_default()), COL_MIXED_DIMENSIONS);
    assert_int_equal(status_of(col_2d(ball), col_2d(ball), col_approach_default()),
                     COL_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_that_are_apart_run_forward_for_dt),
        cmocka_unit_test(a_motion_that_ends_in_a_touch_is_a_contact),
        cmocka_unit_test(a_graze_is_a_contact),
        cmocka_unit_test(a_slanting_approach_ends_on_the_surface),
        cmocka_unit_test(shapes_that_meet_run_backward_within_max_backtrack),
        cmocka_unit_test(a_touch_begins_now_unless_they_are_leaving),
        cmocka_unit_test(rising_out_of_a_halfspace_has_no_first_moment),
        cmocka_unit_test(great_speeds_and_times_cost_no_accuracy),
        cmocka_unit_test(a_mesh_answers_as_its_first_triangle_to_touch),
        cmocka_unit_test(the_run_backward_crosses_from_piece_to_piece),
        cmocka_unit_test(a_compound_answers_by_the_rule_of_its_part),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
