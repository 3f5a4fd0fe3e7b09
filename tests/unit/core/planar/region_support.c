/* Shapes and checks for the tests of col_intersect_2d. */
#include "tests/unit/core/planar/region_support.h"

#include "core/math/exact.h"

#include <stdlib.h>

col_vec xy(double x, double y) {
    return vec(x, y, 0);
}

col_shape point_2d(double x, double y) {
    return col_2d(col_point(xy(x, y)));
}

col_shape circle_2d(double x, double y, double radius) {
    col_shape circle = col_2d(col_sphere(radius));
    circle.pose.position = xy(x, y);
    return circle;
}

col_shape capsule_2d(col_vec start, col_vec end, double radius) {
    return col_2d(col_capsule(start, end, radius));
}

col_shape segment_2d(col_vec start, col_vec end) {
    return col_2d(col_segment(start, end));
}

col_shape triangle_2d(col_vec first, col_vec second, col_vec third) {
    return col_2d(col_triangle(first, second, third));
}

col_shape aabb_2d(col_vec min, col_vec max) {
    return col_2d(col_aabb(min, max));
}

col_shape halfplane_2d(col_vec normal, double offset) {
    return col_2d(col_halfspace(normal, offset));
}

col_shape regular_polygon(size_t corners, double radius) {
    col_vec *points = test_malloc(corners * sizeof *points);
    for (size_t i = 0; i < corners; i++) {
        double angle = 2 * M_PI * (double)i / (double)corners;
        points[i] = xy(radius * cos(angle), radius * sin(angle));
    }
    col_shape polygon;
    assert_int_equal(col_polygon_create(points, corners, &polygon), COL_OK);
    test_free(points);
    return polygon;
}

col_region region_of(const col_shape *a, const col_shape *b) {
    col_region region = {0};
    assert_int_equal(col_intersect_2d(a, b, NULL, &region), COL_OK);
    return region;
}

bool has_point(const col_region *region, col_vec point, double tolerance) {
    for (size_t i = 0; i < region->points.count; i++) {
        if (vec_magnitude(vec_sub(region->points.items[i], point)) <= tolerance) {
            return true;
        }
    }
    return false;
}

double distance_from(const col_shape *shape, col_vec point) {
    col_shape probe = point_2d(point.x, point.y);
    col_contact_result contact;
    assert_int_equal(col_contact(&probe, shape, NULL, &contact), COL_OK);
    return contact.distance;
}

static void check_holds(const col_shape *shape, col_vec point) {
    col_shape probe = point_2d(point.x, point.y);
    col_collision collision;
    assert_int_equal(col_collide(&probe, shape, NULL, &collision), COL_OK);
    assert_true(collision.overlap || collision.touching);
}

static void check_count(const col_region *region) {
    static const size_t least[] = {[COL_REGION_POINT] = 1,
                                   [COL_REGION_SEGMENT] = 2,
                                   [COL_REGION_POLYGON] = 3,
                                   [COL_REGION_LINE] = 2,
                                   [COL_REGION_UNBOUNDED] = 0};
    if (region->kind == COL_REGION_POLYGON || region->kind == COL_REGION_CURVED) {
        assert_true(region->points.count >= least[region->kind]);
        assert_true(region->area >= 0 && isfinite(region->area));
    } else {
        assert_int_equal(region->points.count, least[region->kind]);
        assert_true(region->area == (region->kind == COL_REGION_UNBOUNDED ? INFINITY : 0));
    }
}

void check_region(const col_shape *a, const col_shape *b, const col_region *region) {
    check_count(region);
    if (region->kind != COL_REGION_EMPTY) {
        check_holds(a, region->point);
        check_holds(b, region->point);
    }
    const col_vec *points = region->points.items;
    size_t count = region->points.count;
    for (size_t i = 0; i < count; i++) {
        check_holds(a, points[i]);
        check_holds(b, points[i]);
        assert_true(count == 1 || !vec_equal(points[i], points[(i + 1) % count]));
        if (region->kind == COL_REGION_POLYGON) {
            assert_true(exact_side(points[i], points[(i + 1) % count], points[(i + 2) % count]) >
                        0);
        }
    }
}

expected_region only_point(col_vec point) {
    return (expected_region){.kind = COL_REGION_POINT, .count = 1, .points = {point}};
}

expected_region only_segment(col_vec start, col_vec end) {
    return (expected_region){.kind = COL_REGION_SEGMENT, .count = 2, .points = {start, end}};
}

static void expect_in_order(const col_shape *a, const col_shape *b, const expected_region *want) {
    col_region region = region_of(a, b);
    assert_int_equal(region.kind, want->kind);
    check_region(a, b, &region);
    if (want->kind != COL_REGION_UNBOUNDED) {
        assert_near(region.area, want->area, 1e-13 * want->area + want->tolerance);
    }
    if (want->kind != COL_REGION_LINE) {
        assert_int_equal(region.points.count, want->count);
    }
    for (size_t i = 0; i < want->count; i++) {
        assert_true(has_point(&region, want->points[i], want->tolerance));
    }
    col_free(region.points.items);
}

void expect_region(col_shape a, col_shape b, expected_region expected) {
    expect_in_order(&a, &b, &expected);
    expect_in_order(&b, &a, &expected);
}
