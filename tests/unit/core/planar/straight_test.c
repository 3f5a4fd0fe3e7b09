/* Regions of straight-edged shapes, worked out on paper. Points must match to the last bit. */
#include "tests/unit/core/planar/region_support.h"

static const expected_region NOTHING = {.kind = COL_REGION_EMPTY};
static const expected_region A_LINE = {.kind = COL_REGION_LINE};
static const expected_region NO_END = {.kind = COL_REGION_UNBOUNDED};

static void segments_cross_at_one_point(void **state) {
    (void)state;
    col_shape upright = segment_2d(xy(0.1, -5), xy(0.1, 5));
    expect_region(upright, segment_2d(xy(-1, 0.7), xy(3, 0.7)), only_point(xy(0.1, 0.7)));
    expect_region(segment_2d(xy(0, 0), xy(1, 1)), segment_2d(xy(1, 0), xy(0, 0.5)),
                  only_point(xy(1.0 / 3, 1.0 / 3)));
    expect_region(upright, segment_2d(xy(nextafter(0.1, 1), 0), xy(3, 1)), NOTHING);
}

static void collinear_segments_share_what_overlaps(void **state) {
    (void)state;
    col_shape first = segment_2d(xy(0, 0), xy(4, 2));
    expect_region(first, segment_2d(xy(6, 3), xy(2, 1)), only_segment(xy(2, 1), xy(4, 2)));
    expect_region(first, segment_2d(xy(6, 3), xy(4, 2)), only_point(xy(4, 2)));
    expect_region(first, segment_2d(xy(6, 3), xy(8, 4)), NOTHING);
    expect_region(first, segment_2d(xy(0, 1), xy(4, 3)), NOTHING);
}

static void degenerate_shapes_count_as_what_they_span(void **state) {
    (void)state;
    col_shape square = aabb_2d(xy(0, 0), xy(2, 2));
    expect_region(square, segment_2d(xy(2, 1), xy(2, 1)), only_point(xy(2, 1)));
    expect_region(square, col_line(xy(1, 1), xy(1, 1)), only_point(xy(1, 1)));
    expect_region(square, circle_2d(1, 2, 0), only_point(xy(1, 2)));
    expect_region(square, triangle_2d(xy(1, 1), xy(5, 5), xy(3, 3)),
                  only_segment(xy(1, 1), xy(2, 2)));
    expect_region(square, aabb_2d(xy(1, -1), xy(1, 1)), only_segment(xy(1, 0), xy(1, 1)));
    expect_region(square, capsule_2d(xy(1, 1), xy(3, 1), 0), only_segment(xy(1, 1), xy(2, 1)));
    expect_region(point_2d(1, 2), point_2d(1, 2), only_point(xy(1, 2)));
    expect_region(point_2d(1, 2), point_2d(3, 2), NOTHING);
}

static void two_triangles_share_up_to_six_corners(void **state) {
    (void)state;
    expect_region(triangle_2d(xy(-3, -1), xy(3, -1), xy(0, 2)),
                  triangle_2d(xy(-3, 1), xy(3, 1), xy(0, -2)),
                  (expected_region){
                      COL_REGION_POLYGON, 6, 6,
                      .points = {xy(-1, -1), xy(1, -1), xy(2, 0), xy(1, 1), xy(-1, 1), xy(-2, 0)}});
}

static void an_unmoved_shape_keeps_its_coordinates(void **state) {
    (void)state;
    expect_region(
        aabb_2d(xy(0.1, 0.2), xy(0.7, 1.1)), aabb_2d(xy(-9, -9), xy(0.3, 9)),
        (expected_region){COL_REGION_POLYGON, 0.18, 4,
                          .points = {xy(0.1, 0.2), xy(0.3, 0.2), xy(0.3, 1.1), xy(0.1, 1.1)}});
}

/* The line y = x / 3 crosses x = 1 at a third, which lies between two doubles. */
static void a_crossing_is_judged_before_it_is_rounded(void **state) {
    (void)state;
    col_shape slope = segment_2d(xy(0, 0), xy(3, 1));
    double below = 1.0 / 3;
    double above = nextafter(below, 1);
    expect_region(slope, aabb_2d(xy(1, -1), xy(2, below)), NOTHING);
    expect_region(slope, segment_2d(xy(1, -1), xy(1, below)), NOTHING);
    expect_region(slope, segment_2d(xy(1, -1), xy(1, above)), only_point(xy(1, below)));
}

static void the_least_double_still_decides_a_side(void **state) {
    (void)state;
    col_shape ground = halfplane_2d(xy(0, 1e-300), 0);
    expect_region(ground, segment_2d(xy(-1e9, 5e-324), xy(1e9, 5e-324)), NOTHING);
    expect_region(segment_2d(xy(0, 0), xy(1e-200, 1e-200)),
                  segment_2d(xy(0, 1e-200), xy(1e-200, 0)), only_point(xy(5e-201, 5e-201)));
}

static void a_halfplane_is_not_bent_by_normalising(void **state) {
    (void)state;
    col_shape along = segment_2d(xy(-300, 100), xy(21, -7));
    expect_region(halfplane_2d(xy(1, 3), 0), along, only_segment(xy(-300, 100), xy(21, -7)));
    expect_region(halfplane_2d(xy(-1, -3), 0), along, only_segment(xy(-300, 100), xy(21, -7)));
    expect_region(halfplane_2d(xy(3, 4), 5), aabb_2d(xy(3, 4), xy(9, 9)), only_point(xy(3, 4)));
}

static void lines_cross_coincide_or_miss(void **state) {
    (void)state;
    col_shape diagonal = col_line(xy(0, 0), xy(1, 1));
    expect_region(diagonal, col_line(xy(7, 0), xy(7, -1)), only_point(xy(7, 7)));
    expect_region(diagonal, col_line(xy(9, 9), xy(4, 4)), A_LINE);
    expect_region(diagonal, col_line(xy(0, 1), xy(1, 2)), NOTHING);
}

static void lines_parallel_but_for_rounding_never_meet(void **state) {
    (void)state;
    expect_region(col_line(xy(0, 0), xy(0.1, 0.3)), col_line(xy(1, 0), xy(1.1, 0.3)), NOTHING);
    expect_region(col_line(xy(0, 0), xy(1, 0)), col_line(xy(2, 0), xy(3, 1e-15)),
                  only_point(xy(2, 0)));
}

static void a_line_and_a_halfplane_share_half_all_or_none_of_it(void **state) {
    (void)state;
    col_shape ground = halfplane_2d(xy(0, 2), 1);
    expect_region(ground, col_line(xy(0, 5), xy(1, 7)), NO_END);
    expect_region(ground, col_line(xy(0, 1), xy(1, 1)), A_LINE);
    expect_region(ground, col_line(xy(1, -3), xy(0, -3)), A_LINE);
    expect_region(ground, col_line(xy(0, 2), xy(1, 2)), NOTHING);
}

static void halfplanes_share_a_wedge_a_strip_or_a_line(void **state) {
    (void)state;
    col_shape ground = halfplane_2d(xy(0, 1), 1);
    expect_region(ground, halfplane_2d(xy(1, 1), -4), NO_END);
    expect_region(ground, halfplane_2d(xy(0, 3), -4), NO_END);
    expect_region(ground, halfplane_2d(xy(0, -1), 4), NO_END);
    expect_region(ground, halfplane_2d(xy(0, -5), -1), A_LINE);
    expect_region(ground, halfplane_2d(xy(0, -1), -2), NOTHING);
}

/* Each side of one cuts a corner off the other, which leaves a regular polygon of twice as many. */
static void large_polygons_fit_a_small_allowance(void **state) {
    (void)state;
    enum { CORNERS = 4096 };
    col_shape first = regular_polygon(CORNERS, 1);
    col_shape second = first;
    second.pose.rotation = col_quat_from_angle(M_PI / CORNERS);
    col_region region = {0};
    col_work work = {.remaining = 2000000};
    assert_int_equal(col_intersect_2d(&first, &second, &work, &region), COL_OK);
    assert_int_equal(region.points.count, 2 * CORNERS);
    double apothem = cos(M_PI / CORNERS);
    assert_near(region.area, 2 * CORNERS * apothem * apothem * tan(M_PI / (2 * CORNERS)), 1e-12);
    work.remaining = 1000;
    assert_int_equal(col_intersect_2d(&first, &second, &work, &region), COL_TOO_COMPLEX);
    col_free(region.points.items);
    col_shape_release(&first);
}

static void compounds_and_3d_shapes_are_refused(void **state) {
    (void)state;
    col_shape circle = circle_2d(0, 0, 1);
    col_shape sphere = col_sphere(1);
    col_shape compound;
    assert_int_equal(col_compound_create(&circle, NULL, 1, &compound), COL_OK);
    col_region region = {0};
    assert_int_equal(col_intersect_2d(&circle, &compound, NULL, &region), COL_UNSUPPORTED);
    assert_int_equal(col_intersect_2d(&compound, &circle, NULL, &region), COL_UNSUPPORTED);
    assert_int_equal(col_intersect_2d(&sphere, &sphere, NULL, &region), COL_UNSUPPORTED);
    assert_int_equal(col_intersect_2d(&circle, &sphere, NULL, &region), COL_MIXED_DIMENSIONS);
    col_shape_release(&compound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(segments_cross_at_one_point),
        cmocka_unit_test(collinear_segments_share_what_overlaps),
        cmocka_unit_test(degenerate_shapes_count_as_what_they_span),
        cmocka_unit_test(two_triangles_share_up_to_six_corners),
        cmocka_unit_test(an_unmoved_shape_keeps_its_coordinates),
        cmocka_unit_test(a_crossing_is_judged_before_it_is_rounded),
        cmocka_unit_test(the_least_double_still_decides_a_side),
        cmocka_unit_test(a_halfplane_is_not_bent_by_normalising),
        cmocka_unit_test(lines_cross_coincide_or_miss),
        cmocka_unit_test(lines_parallel_but_for_rounding_never_meet),
        cmocka_unit_test(a_line_and_a_halfplane_share_half_all_or_none_of_it),
        cmocka_unit_test(halfplanes_share_a_wedge_a_strip_or_a_line),
        cmocka_unit_test(large_polygons_fit_a_small_allowance),
        cmocka_unit_test(compounds_and_3d_shapes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
