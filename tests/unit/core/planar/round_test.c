/* Regions of circles and capsules, worked out on paper. */
#include "tests/unit/core/planar/region_support.h"

#define ROUNDING 1e-14

static const expected_region NOTHING = {.kind = COL_REGION_EMPTY};

static expected_region without_crossings(double area) {
    return (expected_region){.kind = COL_REGION_CURVED, .area = area};
}

static expected_region with_crossings(double area, col_vec first, col_vec second) {
    return (expected_region){COL_REGION_CURVED, area, 2, {first, second}, ROUNDING};
}

/* It reaches from x = -3 to 3, and from y = -1 to 1. */
static col_shape level_capsule(void) {
    return capsule_2d(xy(-2, 0), xy(2, 0), 1);
}

static void two_circles_share_a_lens(void **state) {
    (void)state;
    double rise = sqrt(3) / 2;
    expect_region(circle_2d(0, 0, 1), circle_2d(1, 0, 1),
                  with_crossings(2 * M_PI / 3 - rise, xy(0.5, rise), xy(0.5, -rise)));
}

static void a_lens_far_from_the_origin_keeps_its_area(void **state) {
    (void)state;
    double far = 999999000;
    expect_region(circle_2d(far, far, 5), circle_2d(far, far + 6, 5),
                  with_crossings(50 * acos(0.6) - 24, xy(far - 4, far + 3), xy(far + 4, far + 3)));
}

static void a_round_shape_inside_another_has_no_crossings(void **state) {
    (void)state;
    col_shape circle = circle_2d(1, 0, 1);
    expect_region(circle, circle_2d(0, 0, 2), without_crossings(M_PI));
    expect_region(circle, circle, without_crossings(M_PI));
    expect_region(circle, level_capsule(), without_crossings(M_PI));
    expect_region(circle_2d(2, 0, 1), level_capsule(), without_crossings(M_PI));
    expect_region(circle, aabb_2d(xy(0, -1), xy(2, 1)), without_crossings(M_PI));
    expect_region(circle, halfplane_2d(xy(1, 1), 1e9), without_crossings(M_PI));
    expect_region(level_capsule(), level_capsule(), without_crossings(8 + M_PI));
    expect_region(level_capsule(), aabb_2d(xy(-5, -1), xy(5, 1)), without_crossings(8 + M_PI));
}

static void tangents_give_a_point(void **state) {
    (void)state;
    col_shape circle = circle_2d(0, 0, 5);
    expect_region(circle, circle_2d(6, 8, 5), only_point(xy(3, 4)));
    expect_region(circle, col_line(xy(7, 1), xy(11, -2)), only_point(xy(3, 4)));
    expect_region(circle, halfplane_2d(xy(-3, -4), -5), only_point(xy(3, 4)));
    expect_region(circle, aabb_2d(xy(3, 4), xy(9, 9)), only_point(xy(3, 4)));
    expect_region(circle, point_2d(3, 4), only_point(xy(3, 4)));
    expect_region(level_capsule(), circle_2d(1, 3, 2), only_point(xy(1, 1)));
    expect_region(level_capsule(), capsule_2d(xy(4, 0), xy(9, 0), 1), only_point(xy(3, 0)));
}

static void a_gap_of_one_bit_is_a_miss(void **state) {
    (void)state;
    col_shape circle = circle_2d(0, 0, 5);
    expect_region(circle, circle_2d(6, nextafter(8, 9), 5), NOTHING);
    expect_region(circle, point_2d(5, 1e-100), NOTHING);
    expect_region(circle, col_line(xy(7, nextafter(1, 2)), xy(-1, 7)), NOTHING);
}

static void a_shared_straight_side_is_a_segment(void **state) {
    (void)state;
    col_shape capsule = level_capsule();
    expect_region(capsule, halfplane_2d(xy(0, 1), -1), only_segment(xy(-2, -1), xy(2, -1)));
    expect_region(capsule, col_line(xy(0, 1), xy(1, 1)), only_segment(xy(-2, 1), xy(2, 1)));
    expect_region(capsule, aabb_2d(xy(1, 1), xy(7, 2)), only_segment(xy(1, 1), xy(2, 1)));
    expect_region(capsule, capsule_2d(xy(0, 4), xy(9, 4), 3), only_segment(xy(0, 1), xy(2, 1)));
    expect_region(capsule_2d(xy(0, 0), xy(8, 6), 5), segment_2d(xy(1, 7), xy(9, 13)),
                  only_segment(xy(1, 7), xy(5, 10)));
}

static void lines_and_segments_are_clipped(void **state) {
    (void)state;
    col_shape circle = circle_2d(0, 0, 5);
    expect_region(circle, col_line(xy(4, 1e9), xy(4, 1e8)), only_segment(xy(4, -3), xy(4, 3)));
    expect_region(circle, segment_2d(xy(0.1, 3), xy(9, 3)), only_segment(xy(0.1, 3), xy(4, 3)));
    expect_region(circle, point_2d(0.1, 0.2), only_point(xy(0.1, 0.2)));
    expect_region(level_capsule(), col_line(xy(0, 0), xy(1, 0)), only_segment(xy(-3, 0), xy(3, 0)));
}

static void a_region_with_no_arc_is_a_polygon(void **state) {
    (void)state;
    expect_region(
        circle_2d(0, 0, 5), triangle_2d(xy(3, 4), xy(-5, 0), xy(5, 0)),
        (expected_region){COL_REGION_POLYGON, 20, 3, .points = {xy(3, 4), xy(-5, 0), xy(5, 0)}});
    expected_region square = {COL_REGION_POLYGON, 4, 4,
                              .points = {xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1)}};
    expect_region(level_capsule(), aabb_2d(xy(-1, -1), xy(1, 1)), square);
    expect_region(level_capsule(), aabb_2d(xy(-1, -9), xy(1, 9)), square);
    expect_region(level_capsule(), capsule_2d(xy(0, -5), xy(0, 5), 1), square);
}

static void a_halfplane_cuts_off_a_cap(void **state) {
    (void)state;
    expect_region(level_capsule(), halfplane_2d(xy(-1, 0), -2),
                  with_crossings(M_PI / 2, xy(2, 1), xy(2, -1)));
    expect_region(circle_2d(0, 0, 2), halfplane_2d(xy(0, 1), -1),
                  with_crossings(4 * M_PI / 3 - sqrt(3), xy(sqrt(3), -1), xy(-sqrt(3), -1)));
}

/* At a right-angled joint they share three quarters of a disc and a unit square. */
static void outlines_that_run_together_cross_at_both_ends(void **state) {
    (void)state;
    expect_region(
        capsule_2d(xy(0, 0), xy(5, 0), 1), capsule_2d(xy(0, 0), xy(0, 5), 1),
        (expected_region){
            COL_REGION_CURVED, 1 + 3 * M_PI / 4, 3, {xy(1, 1), xy(-1, 0), xy(0, -1)}, ROUNDING});
    expect_region(
        level_capsule(), capsule_2d(xy(1, 0), xy(7, 0), 1),
        (expected_region){
            COL_REGION_CURVED, 2 + M_PI, 4, {xy(1, 1), xy(2, 1), xy(1, -1), xy(2, -1)}, ROUNDING});
}

static void a_tiny_circle_on_a_huge_shape_keeps_its_digits(void **state) {
    (void)state;
    double radius = 1e-6;
    expect_region(circle_2d(0, 0, radius), triangle_2d(xy(-1e9, 0), xy(1e9, 0), xy(0, -1e9)),
                  (expected_region){COL_REGION_CURVED, M_PI * radius * radius / 2, 2,
                                    .points = {xy(radius, 0), xy(-radius, 0)}});
}

static void what_is_thinner_than_rounding_has_no_arcs(void **state) {
    (void)state;
    col_shape circle = circle_2d(0, 0, 5);
    expected_region chord = only_segment(xy(0, 3), xy(4, 3));
    expect_region(circle, capsule_2d(xy(0, 3), xy(9, 3), 1e-300), chord);
    expect_region(circle, triangle_2d(xy(0, 3), xy(9, 3), xy(9, nextafter(3, 4))), chord);
    expect_region(circle_2d(1, 1, 1e-300), halfplane_2d(xy(0, 1), 2), only_point(xy(1, 1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_circles_share_a_lens),
        cmocka_unit_test(a_lens_far_from_the_origin_keeps_its_area),
        cmocka_unit_test(a_round_shape_inside_another_has_no_crossings),
        cmocka_unit_test(tangents_give_a_point),
        cmocka_unit_test(a_gap_of_one_bit_is_a_miss),
        cmocka_unit_test(a_shared_straight_side_is_a_segment),
        cmocka_unit_test(lines_and_segments_are_clipped),
        cmocka_unit_test(a_region_with_no_arc_is_a_polygon),
        cmocka_unit_test(a_halfplane_cuts_off_a_cap),
        cmocka_unit_test(outlines_that_run_together_cross_at_both_ends),
        cmocka_unit_test(a_tiny_circle_on_a_huge_shape_keeps_its_digits),
        cmocka_unit_test(what_is_thinner_than_rounding_has_no_arcs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
