/* Circles and capsules against any shape: bracketed by polygons, swapped, and moved rigidly. */
#include "tests/unit/core/planar/region_support.h"

#include "core/math/pose.h"

enum { CAP_CORNERS = 64 };

typedef double (*number_source)(double low, double high);

/* Whole numbers make tangents, shared sides and shared caps common. */
static double on_grid(double low, double high) {
    return random_whole((int)low, (int)high);
}

static col_vec some_point(number_source draw) {
    double x = draw(-3, 3);
    return xy(x, draw(-3, 3));
}

static col_shape some_round_shape(number_source draw) {
    col_vec start = some_point(draw);
    col_vec end = random_whole(0, 2) ? some_point(draw) : start;
    return capsule_2d(start, end, draw(1, 3));
}

static col_shape some_shape(number_source draw) {
    col_vec first = some_point(draw);
    col_vec second = some_point(draw);
    switch (random_whole(0, 6)) {
    case 0:
        return segment_2d(first, second);
    case 1:
        return col_line(first, second);
    case 2:
        return triangle_2d(first, second, some_point(draw));
    case 3:
        return aabb_2d(vec_min(first, second), vec_max(first, second));
    case 4:
        return halfplane_2d(vec_is_zero(first) ? xy(0, 1) : first, second.x);
    default:
        return some_round_shape(draw);
    }
}

/* A polygon whose corners lie at `scale` times the radius. Other shapes stand for themselves. */
static col_shape faceted(const col_shape *shape, double scale) {
    if (shape->type != COL_CAPSULE) {
        return *shape;
    }
    col_vec axis = vec_sub(shape->as.points[0], shape->as.points[1]);
    double start = atan2(axis.y, axis.x) - M_PI / 2;
    col_vec points[2 * CAP_CORNERS];
    for (int i = 0; i < 2 * CAP_CORNERS; i++) {
        double angle = start + M_PI * (i + 0.5) / CAP_CORNERS;
        points[i] = vec_along(shape->as.points[i / CAP_CORNERS], xy(cos(angle), sin(angle)),
                              scale * shape->radius);
    }
    col_shape polygon;
    assert_int_equal(col_polygon_create(points, (size_t)2 * CAP_CORNERS, &polygon), COL_OK);
    return polygon;
}

/* Its area, or for a segment its length. */
static double measure(const col_region *region, bool is_flat) {
    if (is_flat && region->kind == COL_REGION_SEGMENT) {
        return vec_distance(region->points.items[0], region->points.items[1]);
    }
    return region->area;
}

static double faceted_measure(const col_shape *a, const col_shape *b, double scale, bool is_flat) {
    col_shape first = faceted(a, scale);
    col_shape second = faceted(b, scale);
    col_region region = region_of(&first, &second);
    double found = measure(&region, is_flat);
    col_free(region.points.items);
    col_shape_release(&first);
    col_shape_release(&second);
    return found;
}

static void check_bracketed(const col_shape *a, const col_shape *b, const col_region *region) {
    bool is_flat = b->type == COL_SEGMENT || b->type == COL_LINE;
    double outer = (1 + 1e-9) / cos(M_PI / (2 * CAP_CORNERS));
    assert_true(measure(region, is_flat) >= faceted_measure(a, b, 1, is_flat) - 1e-12);
    assert_true(measure(region, is_flat) <= faceted_measure(a, b, outer, is_flat) + 1e-12);
}

static double own_area(const col_shape *shape) {
    double length = vec_distance(shape->as.points[0], shape->as.points[1]);
    return shape->type == COL_CAPSULE ? shape->radius * (M_PI * shape->radius + 2 * length)
                                      : INFINITY;
}

/* Crossings lie on both outlines, and there are none only if one shape holds the other. */
static void check_crossings(const col_shape *a, const col_shape *b, const col_region *region) {
    if (region->kind != COL_REGION_CURVED) {
        return;
    }
    for (size_t i = 0; i < region->points.count; i++) {
        assert_near(distance_from(a, region->points.items[i]), 0, 1e-12);
        assert_near(distance_from(b, region->points.items[i]), 0, 1e-12);
    }
    bool is_whole = fabs(region->area - lesser(own_area(a), own_area(b))) < 1e-12;
    assert_true(is_whole ? region->points.count == 0 : region->points.count >= 2);
}

static void check_against_collide(const col_shape *a, const col_shape *b,
                                  const col_region *region) {
    col_collision collision;
    assert_int_equal(col_collide(a, b, NULL, &collision), COL_OK);
    assert_true(collision.touching || collision.overlap == (region->kind != COL_REGION_EMPTY));
}

/* Swaps them and moves both by `pose`. A touch may then come apart, but nothing else changes. */
static void check_moved(col_shape a, col_shape b, const col_region *region, col_pose pose) {
    a.pose = pose;
    b.pose = pose;
    col_region moved = region_of(&b, &a);
    check_region(&a, &b, &moved);
    assert_near(moved.area, region->area, 1e-13 * (10 + vec_magnitude(pose.position)));
    if (region->kind == COL_REGION_CURVED) {
        assert_int_equal(moved.kind, COL_REGION_CURVED);
        assert_int_equal(moved.points.count, region->points.count);
        for (size_t i = 0; i < region->points.count; i++) {
            assert_true(has_point(&moved, pose_outward(&pose, region->points.items[i]), 1e-5));
        }
    }
    col_free(moved.points.items);
}

static void run_with(number_source draw) {
    for (int round = 0; round < 1500; round++) {
        col_shape a = some_round_shape(draw);
        col_shape b = some_shape(draw);
        col_region region = region_of(&a, &b);
        check_region(&a, &b, &region);
        check_bracketed(&a, &b, &region);
        check_crossings(&a, &b, &region);
        check_against_collide(&a, &b, &region);
        col_vec shift = vec_scale(some_point(random_between), round % 2 ? 1 : 1e5);
        check_moved(a, b, &region, (col_pose){shift, col_quat_from_angle(random_between(0, 7))});
        col_free(region.points.items);
    }
}

static void regions_in_general_position_are_right(void **state) {
    (void)state;
    run_with(random_between);
}

static void regions_on_a_grid_are_right(void **state) {
    (void)state;
    run_with(on_grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_in_general_position_are_right),
        cmocka_unit_test(regions_on_a_grid_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
