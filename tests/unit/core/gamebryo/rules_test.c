/* One test for each row of the rule table, with values worked out on paper. */
#include "tests/unit/core/gamebryo/intersection_support.h"

static const col_vec STILL = {0, 0, 0};
static const col_vec X = {1, 0, 0};
static const col_vec Y = {0, 1, 0};
static const col_vec Z = {0, 0, 1};
static const col_approach AT_REST = {.max_backtrack = 1};

/* In the plane z = 0, with its centroid at (2, 2, 0). */
static col_shape flat_triangle(void) {
    return col_triangle(vec(0, 0, 0), vec(6, 0, 0), vec(0, 6, 0));
}

static col_shape cube_at(double x, double y, double z) {
    return shape_at(col_box(vec_all(1)), x, y, z);
}

/* Solid below z = 0. */
static col_shape ground(void) {
    return col_halfspace(Z, 0);
}

static void triangle_triangle_gives_the_smaller_centroid(void **state) {
    (void)state;
    col_shape dart = col_triangle(vec(1, 1, -0.25), vec(0, 1, 1), vec(2, 1, 2.25));
    expect_meeting(flat_triangle(), dart, AT_REST, meeting_at(0, vec(1, 1, 1), Z));
}

static void triangle_triangle_of_equal_area_gives_that_of_a(void **state) {
    (void)state;
    col_shape turned = shape_turned(flat_triangle(), vec(1, 0, 0), 90);
    assert_vec_near(intersection_of(flat_triangle(), turned, AT_REST).point, vec(2, 2, 0), 1e-12);
    assert_vec_near(intersection_of(turned, flat_triangle(), AT_REST).point, vec(2, 0, 2), 1e-12);
}

static void triangle_box_meets_between_their_centers(void **state) {
    (void)state;
    expect_meeting(flat_triangle(), cube_at(1, 1, 0.8), AT_REST,
                   meeting_at(0, vec(1.5, 1.5, 0.4), Z));
}

static void triangle_sphere_gives_the_nearest_point(void **state) {
    (void)state;
    expect_meeting(flat_triangle(), shape_at(col_sphere(6), 2, -3, 4), AT_REST,
                   meeting_at(0, vec(2, 0, 0), vec(0, -3, 4)));
}

static void triangle_capsule_gives_the_first_vertex_and_the_face(void **state) {
    (void)state;
    col_shape below = col_capsule(vec(3, -0.5, -0.5), vec(3, -4, -4), 1);
    expect_meeting(shape_at(flat_triangle(), 1, 0, 0), below, AT_REST,
                   meeting_at(0, vec(1, 0, 0), vec(0, 0, -1)));
}

static void triangle_lozenge_gives_the_contact_and_the_face(void **state) {
    (void)state;
    col_shape lozenge = shape_at(col_lozenge(1, 1, 6), 10, 0, 4);
    expect_meeting(flat_triangle(), lozenge, AT_REST, meeting_at(0, vec(6, 0, 0), Z));
}

static void a_triangle_with_no_face_uses_the_contact_normal(void **state) {
    (void)state;
    col_shape needle = col_triangle(vec(-1, 0, 0), vec(0, 0, 0), vec(1, 0, 0));
    expect_meeting(needle, col_capsule(vec(0, 1, -1), vec(0, 1, 5), 2), AT_REST,
                   meeting_at(0, vec(-1, 0, 0), Y));
}

static void box_box_gives_the_centroid_of_a_face_patch(void **state) {
    (void)state;
    col_vec point = vec(0.9, 0.5, 0.25);
    expect_meeting(cube_at(0, 0, 0), col_aabb(vec(0.8, 0, -0.5), vec(2.8, 2, 1.5)), AT_REST,
                   (expected_meeting){0, point, point, vec(-0.9, -0.5, -0.25)});
}

/* The turned cube's corner reaches to x = 0.25, so the patch is a triangle with its base at 1. */
static void box_box_weighs_a_patch_by_area(void **state) {
    (void)state;
    col_shape turned = shape_turned(cube_at(0.25 + M_SQRT2, 0, 2), Z, 45);
    col_vec point = vec(0.75, 0, 1);
    expect_meeting(cube_at(0, 0, 0), turned, AT_REST,
                   (expected_meeting){0, point, point, vec(0.5 - M_SQRT2, 0, -1)});
}

static void box_box_gives_the_middle_of_an_edge_patch(void **state) {
    (void)state;
    col_vec point = vec(0.5, 0, 1);
    expect_meeting(cube_at(0, 0, 0), shape_turned(cube_at(1, 0, 1 + M_SQRT2), X, 45), AT_REST,
                   (expected_meeting){0, point, point, vec(-0.5, 0, -M_SQRT2)});
    expect_meeting(cube_at(0, 0, 0), cube_at(1, 2, 2), AT_REST,
                   meeting_at(0, vec(0.5, 1, 1), vec(0.5, 1, 1)));
}

static void box_box_gives_the_point_where_edges_cross(void **state) {
    (void)state;
    col_shape lower = shape_turned(cube_at(0, 0, 0), X, 45);
    col_shape upper = shape_turned(cube_at(0.5, 0.25, 2 * M_SQRT2 - 0.1), Y, 45);
    col_vec point = vec(0.5, 0, M_SQRT2 - 0.05);
    expect_meeting(lower, upper, AT_REST,
                   (expected_meeting){0, point, point, vec(0, -0.25, 0.05 - M_SQRT2)});
}

static void coincident_boxes_at_rest_fall_back_on_z(void **state) {
    (void)state;
    expect_in_this_order(cube_at(3, 4, 5), cube_at(3, 4, 5), approach_with(X, X, 0),
                         meeting_at(0, vec(3, 4, 5), Z));
}

/* The patch is y from 0 to 2 and z from -1 to 1, at x = 1. */
static void obb_obb_gives_ellipsoid_normals(void **state) {
    (void)state;
    col_shape second = shape_at(col_obb(vec(4, 3, 1)), 5, 3, 0);
    expect_meeting(col_obb(vec(1, 2, 3)), second, AT_REST,
                   (expected_meeting){0, vec(1, 1, 0), vec(1, 0.25, 0), vec(-0.25, -2.0 / 9, 0)});
}

static void an_obb_is_a_box_beside_a_box_or_when_flat(void **state) {
    (void)state;
    expected_meeting as_boxes = {0, vec(1, 1, 0), vec(1, 1, 0), vec(-4, -2, 0)};
    col_shape first = col_obb(vec(1, 2, 3));
    expect_meeting(first, shape_at(col_box(vec(4, 3, 1)), 5, 3, 0), AT_REST, as_boxes);
    expect_meeting(first, shape_at(col_obb(vec(4, 3, 0)), 5, 3, 0), AT_REST, as_boxes);
}

static void box_sphere_moving_gives_the_sphere_contact(void **state) {
    (void)state;
    col_shape sphere = shape_at(col_sphere(1), 1.5, 0.5, 0);
    col_approach approach = approach_with(STILL, vec(-2, 0, 0), 0);
    expect_meeting(cube_at(0, 0, 0), sphere, approach, meeting_at(-0.25, vec(1, 0.5, 0), X));
    approach.max_backtrack = 0;
    expect_meeting(cube_at(0, 0, 0), sphere, approach, meeting_at(0, vec(0.5, 0.5, 0), X));
}

static void box_sphere_at_rest_aims_from_each_center(void **state) {
    (void)state;
    col_vec point = vec(0.75, 0.5, 0);
    expect_meeting(cube_at(0, 0, 0), shape_at(col_sphere(1), 1.5, 0.5, 0), approach_with(Y, Y, 0),
                   (expected_meeting){0, point, point, vec(-1, 0, 0)});
}

/* The contact points are at x = 1 and x = 0, so halfway is the sphere's own centre. */
static void a_zero_vector_gives_way_to_the_contact_normal(void **state) {
    (void)state;
    col_vec point = vec(0.5, 0.25, 0);
    expect_meeting(cube_at(0, 0, 0), shape_at(col_sphere(0.5), 0.5, 0.25, 0), AT_REST,
                   (expected_meeting){0, point, point, vec(-1, 0, 0)});
}

static void sphere_sphere_gives_the_slower_contact(void **state) {
    (void)state;
    col_shape second = shape_at(col_sphere(2), 2, 0, 0);
    col_approach approach = {.velocity_a = vec(0, 3, 0), .velocity_b = vec(0, 0, 2)};
    expect_meeting(col_sphere(1), second, approach, meeting_at(0, vec(0, 0, 0), X));
    approach.velocity_b = vec(0, 0, 3);
    expect_in_this_order(col_sphere(1), second, approach, meeting_at(0, vec(1, 0, 0), X));
}

static void sphere_capsule_gives_the_slower_contact(void **state) {
    (void)state;
    col_shape capsule = col_capsule(vec(0, -5, 0), vec(0, 5, 0), 1);
    expect_meeting(capsule, shape_at(col_sphere(1), 1.5, 3, 0), (col_approach){.velocity_b = Z},
                   meeting_at(0, vec(1, 3, 0), X));
}

static void capsule_capsule_gives_the_slower_contact(void **state) {
    (void)state;
    col_shape upright = col_capsule(vec(0, -5, 0), vec(0, 5, 0), 1);
    col_shape across = col_capsule(vec(1.5, 2, -1), vec(1.5, 2, 7), 1);
    expect_meeting(upright, across, (col_approach){.velocity_a = Z},
                   meeting_at(0, vec(0.5, 2, 0), X));
}

static void coincident_round_centers_fall_back_on_z(void **state) {
    (void)state;
    expect_in_this_order(col_sphere(1), col_sphere(2), AT_REST, meeting_at(0, vec(0, 0, 1), Z));
    col_shape capsule = col_capsule(vec(0, -5, 0), vec(0, 5, 0), 2);
    expect_in_this_order(shape_at(col_sphere(1), 0, 3, 0), capsule, (col_approach){.velocity_a = X},
                         meeting_at(0, vec(0, 3, -2), Z));
}

static void a_lozenge_meets_halfway(void **state) {
    (void)state;
    col_shape lozenge = col_lozenge(5, 5, 1);
    expected_meeting halfway = meeting_at(0, vec(2, 3, 0.75), Z);
    expect_meeting(lozenge, shape_at(col_sphere(1), 2, 3, 1.5), AT_REST, halfway);
    expect_meeting(lozenge, col_capsule(vec(2, 3, 1.5), vec(4, 4, 9), 1), AT_REST, halfway);
    /* Both of these stand on a corner. */
    col_shape cube =
        shape_turned(cube_at(2, 3, 0.5 + sqrt(3)), vec(1, -1, 0), atan(M_SQRT2) * 180 / M_PI);
    col_shape other =
        shape_turned(shape_at(col_lozenge(1, 1, 1), 2, 3, 1.5 + M_SQRT2), vec(1, -1, 0), 90);
    expect_meeting(lozenge, cube, AT_REST, halfway);
    expect_meeting(lozenge, other, AT_REST, halfway);
}

static void halfspace_round_gives_the_deepest_point(void **state) {
    (void)state;
    expected_meeting deepest = meeting_at(0, vec(2, 3, -0.5), Z);
    expect_meeting(ground(), shape_at(col_sphere(1), 2, 3, 0.5), AT_REST, deepest);
    expect_meeting(ground(), col_capsule(vec(0, 0, 4), vec(2, 3, 0.5), 1), AT_REST, deepest);
    col_shape lozenge = shape_at(col_lozenge(1, 1, 1), 2, 3, 0.5 + M_SQRT2);
    expect_meeting(ground(), shape_turned(lozenge, vec(1, -1, 0), 90), AT_REST, deepest);
}

static void halfspace_triangle_gives_the_first_vertex_to_touch(void **state) {
    (void)state;
    col_shape triangle = col_triangle(vec(0, 0, 1), vec(4, 0, -1), vec(0, 4, -0.5));
    expect_meeting(ground(), triangle, AT_REST, meeting_at(0, vec(4, 0, -1), Z));
    expect_meeting(ground(), triangle, approach_with(STILL, vec(2, 0, -2), 0),
                   meeting_at(-0.5, vec(3, 0, 0), Z));
}

static void halfspace_box_aims_the_box_at_its_deepest_vertex(void **state) {
    (void)state;
    col_vec slope = vec(1, 2, 2);
    col_vec corner = vec(-1, -2, -3);
    expect_meeting(col_halfspace(slope, 0), col_box(vec(1, 2, 3)), AT_REST,
                   (expected_meeting){0, corner, slope, corner});
}

static void facing_halfspaces_meet_between_their_planes(void **state) {
    (void)state;
    col_shape ceiling = shape_at(col_halfspace(vec(0, 0, -2), 4), 7, 8, 0);
    expect_meeting(ground(), ceiling, AT_REST, meeting_at(0, vec(0, 0, -2), Z));
    expect_meeting(ground(), ceiling, approach_with(vec(9, 0, 6), vec(0, 0, -2), 0),
                   meeting_at(-0.5, vec(0, 0, -3), Z));
}

static void crossing_halfspaces_meet_on_their_common_line(void **state) {
    (void)state;
    col_shape slope = shape_at(col_halfspace(vec(1, 0, 1), 0), 5, 9, 0);
    expect_meeting(col_halfspace(Z, 2), slope, approach_with(X, Z, 1),
                   (expected_meeting){0, vec(3, 0, 2), Z, vec(1, 0, 1)});
}

static void alike_halfspaces_meet_on_the_inner_plane(void **state) {
    (void)state;
    expect_meeting(ground(), shape_at(ground(), 4, 4, -3), AT_REST,
                   (expected_meeting){0, vec(0, 0, -3), Z, Z});
}

static void every_other_pair_meets_halfway(void **state) {
    (void)state;
    expected_meeting halfway = meeting_at(0, vec(0.5, 0, -0.25), Z);
    col_shape cube = cube_at(0, 0, -1);
    col_shape point = col_point(vec(0.5, 0, -0.5));
    expect_meeting(cube, col_capsule(vec(0.5, 0, 0.5), vec(3, 3, 3), 1), AT_REST, halfway);
    expect_meeting(ground(), point, AT_REST, halfway);
    expect_meeting(ground(), col_segment(vec(0.5, 0, -0.5), vec(3, 3, 3)), AT_REST, halfway);
    expect_meeting(shape_at(col_sphere(1), 0.5, 0, -1), point, AT_REST, halfway);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangle_triangle_gives_the_smaller_centroid),
        cmocka_unit_test(triangle_triangle_of_equal_area_gives_that_of_a),
        cmocka_unit_test(triangle_box_meets_between_their_centers),
        cmocka_unit_test(triangle_sphere_gives_the_nearest_point),
        cmocka_unit_test(triangle_capsule_gives_the_first_vertex_and_the_face),
        cmocka_unit_test(triangle_lozenge_gives_the_contact_and_the_face),
        cmocka_unit_test(a_triangle_with_no_face_uses_the_contact_normal),
        cmocka_unit_test(box_box_gives_the_centroid_of_a_face_patch),
        cmocka_unit_test(box_box_weighs_a_patch_by_area),
        cmocka_unit_test(box_box_gives_the_middle_of_an_edge_patch),
        cmocka_unit_test(box_box_gives_the_point_where_edges_cross),
        cmocka_unit_test(coincident_boxes_at_rest_fall_back_on_z),
        cmocka_unit_test(obb_obb_gives_ellipsoid_normals),
        cmocka_unit_test(an_obb_is_a_box_beside_a_box_or_when_flat),
        cmocka_unit_test(box_sphere_moving_gives_the_sphere_contact),
        cmocka_unit_test(box_sphere_at_rest_aims_from_each_center),
        cmocka_unit_test(a_zero_vector_gives_way_to_the_contact_normal),
        cmocka_unit_test(sphere_sphere_gives_the_slower_contact),
        cmocka_unit_test(sphere_capsule_gives_the_slower_contact),
        cmocka_unit_test(capsule_capsule_gives_the_slower_contact),
        cmocka_unit_test(coincident_round_centers_fall_back_on_z),
        cmocka_unit_test(a_lozenge_meets_halfway),
        cmocka_unit_test(halfspace_round_gives_the_deepest_point),
        cmocka_unit_test(halfspace_triangle_gives_the_first_vertex_to_touch),
        cmocka_unit_test(halfspace_box_aims_the_box_at_its_deepest_vertex),
        cmocka_unit_test(facing_halfspaces_meet_between_their_planes),
        cmocka_unit_test(crossing_halfspaces_meet_on_their_common_line),
        cmocka_unit_test(alike_halfspaces_meet_on_the_inner_plane),
        cmocka_unit_test(every_other_pair_meets_halfway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
