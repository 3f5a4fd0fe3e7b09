/* Reads an outline as a convex polygon, if it is one. */
#include "core/shape/polygon.h"

#include "core/base/array.h"
#include "core/base/work.h"
#include "core/math/exact.h"
#include "core/partition/sweep_line.h"
#include "core/shape/concave_polygon.h"
#include "core/shape/hull.h"
#include "core/shape/shape.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_PER_POINT = 10 };

/* Adds a point to a chain that only turns left, keeping its first `kept` corners. */
static size_t extend_chain(col_vec *chain, size_t length, size_t kept, col_vec point) {
    while (length > kept && exact_side(chain[length - 2], chain[length - 1], point) <= 0) {
        length--;
    }
    chain[length] = point;
    return length + 1;
}

/* Andrew's monotone chain: the lower side from left to right, then the upper side back. */
size_t polygon_corners(col_vec *points, size_t count, col_vec *corners) {
    array_sort(points, count, sizeof *points, sweep_compare_points);
    col_vec first = points[0];
    col_vec last = points[count - 1];
    corners[0] = first;
    if (vec_equal(first, last)) {
        return 1;
    }
    size_t length = 1;
    for (size_t i = 1; i < count; i++) {
        length = extend_chain(corners, length, 1, points[i]);
    }
    size_t lower = length;
    for (size_t i = count - 1; i-- > 0;) {
        if (i == 0 || exact_side(first, last, points[i]) > 0) {
            length = extend_chain(corners, length, lower, points[i]);
        }
    }
    return length - 1;
}

typedef struct outline_measure {
    double perimeter, area;
} outline_measure;

static outline_measure measure(const col_vec *points, size_t count) {
    outline_measure total = {0, 0};
    for (size_t i = 0; i < count; i++) {
        col_vec next = points[(i + 1) % count];
        total.perimeter += vec_distance(points[i], next);
        total.area += exact_side(points[0], points[i], next) / 2;
    }
    total.area = fabs(total.area);
    return total;
}

/*
 * An outline is convex if it has the area of its hull, and is no longer. A dent no deeper than
 * counts as flat passes, as a point typed on a slanting side makes one.
 */
static bool follows_hull(const col_vec *outline, size_t count, const col_vec *corners,
                         size_t corner_count) {
    outline_measure given = measure(outline, count);
    outline_measure hull = measure(corners, corner_count);
    double thin = PARALLEL * hull.perimeter + PLACEMENT_ROUNDING * vec_magnitude(corners[0]);
    return fabs(hull.area - given.area) <= thin * hull.perimeter &&
           given.perimeter - hull.perimeter <= thin * (double)count;
}

col_status col_polygon_create_within(const col_vec *points, size_t count, col_work *work,
                                     col_shape *shape) {
    if (count == 0 || !points_are_valid(points, count, 2)) {
        return COL_INVALID;
    }
    if (!work_spend(work, (int64_t)count * WORK_PER_POINT)) {
        return COL_TOO_COMPLEX;
    }
    col_vec *sorted = malloc((2 * count + 1) * sizeof *sorted);
    if (!sorted) {
        return COL_NO_MEMORY;
    }
    memcpy(sorted, points, count * sizeof *points);
    col_vec *corners = sorted + count;
    size_t corner_count = polygon_corners(sorted, count, corners);
    bool convex = !points_are_solid(corners, corner_count, 2) ||
                  follows_hull(points, count, corners, corner_count);
    col_status status = convex ? hull_create(corners, corner_count, 2, shape)
                               : concave_polygon_create(points, count, work, shape);
    free(sorted);
    return status;
}

col_status col_polygon_create(const col_vec *points, size_t count, col_shape *shape) {
    return col_polygon_create_within(points, count, NULL, shape);
}
