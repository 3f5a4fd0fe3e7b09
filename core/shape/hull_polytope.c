/* Finds a wide tetrahedron: each corner is the farthest point across those before it. */
#include "core/shape/hull_polytope.h"

#include "core/math/exact.h"

/* A tetrahedron thicker than this share of the size is far from flat, whatever the rounding. */
#define THICK_ENOUGH 1e-8

/* A unit direction at right angles to what up to three corners span. */
static col_vec direction_across(const col_vec *corners, int count) {
    if (count == 1) {
        return vec(1, 0, 0);
    }
    return count == 2 ? vec_perpendicular(vec_sub(corners[1], corners[0]))
                      : vec_unit(triangle_normal(corners[0], corners[1], corners[2]));
}

bool hull_start_polytope(const col_hull *hull, polytope *shape, size_t *corners) {
    corners[0] = hull_farthest(hull, 1, 0, 0);
    col_vec points[4] = {hull_offset(hull, corners[0])};
    for (int count = 1; count < 4; count++) {
        col_vec across = direction_across(points, count);
        size_t above = hull_farthest(hull, across.x, across.y, across.z);
        size_t below = hull_farthest(hull, -across.x, -across.y, -across.z);
        double rise = vec_dot(across, vec_sub(hull_offset(hull, above), points[0]));
        double drop = vec_dot(across, vec_sub(points[0], hull_offset(hull, below)));
        if (!hull->solid || !(greater(rise, drop) > THICK_ENOUGH * hull->size)) {
            return false;
        }
        corners[count] = rise >= drop ? above : below;
        points[count] = hull_offset(hull, corners[count]);
    }
    polytope_start(shape, points, vec_all(0), hull->size * (1 + PARALLEL));
    return true;
}
