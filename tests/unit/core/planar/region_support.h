/* What the tests of col_intersect_2d share: short names for shapes, and checks of regions. */
#ifndef TESTS_UNIT_CORE_PLANAR_REGION_SUPPORT_H
#define TESTS_UNIT_CORE_PLANAR_REGION_SUPPORT_H

#include "tests/unit/core/numbers.h"

col_vec xy(double x, double y);
col_shape point_2d(double x, double y);
col_shape circle_2d(double x, double y, double radius);
col_shape capsule_2d(col_vec start, col_vec end, double radius);
col_shape segment_2d(col_vec start, col_vec end);
col_shape triangle_2d(col_vec first, col_vec second, col_vec third);
col_shape aabb_2d(col_vec min, col_vec max);
col_shape halfplane_2d(col_vec normal, double offset);
/* The caller releases it. */
col_shape regular_polygon(size_t corners, double radius);

/* The caller frees its points. */
col_region region_of(const col_shape *a, const col_shape *b);

typedef struct expected_region {
    col_region_kind kind;
    double area;
    size_t count;
    col_vec points[8]; /* in any order */
    double tolerance;  /* of the points; none by default */
} expected_region;

expected_region only_point(col_vec point);
expected_region only_segment(col_vec start, col_vec end);

/* Checks both orders, and all that check_region does. */
void expect_region(col_shape a, col_shape b, expected_region expected);

/* What holds for every region: its kind fits its points, and those lie in both shapes. */
void check_region(const col_shape *a, const col_shape *b, const col_region *region);

bool has_point(const col_region *region, col_vec point, double tolerance);

/* Negative inside. */
double distance_from(const col_shape *shape, col_vec point);

#endif
