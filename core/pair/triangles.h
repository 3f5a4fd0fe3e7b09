/* What the closed forms share about a triangle core, whose corners are relative to its centre. */
#ifndef CORE_PAIR_TRIANGLES_H
#define CORE_PAIR_TRIANGLES_H

#include "core/math/double2.h"
#include "core/math/tolerance.h"

/* False for a sliver. The normal's length is two thirds of the area. */
static inline bool find_sure_normal(const col_vec *corners, col_vec *normal) {
    *normal = vec_cross(corners[0], corners[1]);
    return vec_square(*normal) >
           WELL_CONDITIONED * square(vec_square(corners[0]) + vec_square(corners[1]));
}

/* For the side opposite each corner, how far inside it a point lies, in some scale. */
static inline col_vec depths_in_triangle(const col_vec *corners, col_vec normal, col_vec point) {
    col_vec turned = vec_cross(point, normal);
    double first = vec_dot(corners[0], turned);
    double second = vec_dot(corners[1], turned);
    double third = vec_dot(corners[2], turned);
    /* The centre is zero, so each side spans a third of the area with it. */
    return vec_add(vec(third - second, first - third, second - first), vec_all(vec_square(normal)));
}

/* A point cannot lie outside the side that it is deepest inside. The other two meet here. */
static inline int corner_of_outer_sides(col_vec depths) {
    int deeper = depths.y > depths.x;
    return depths.z > greater(depths.x, depths.y) ? 2 : deeper;
}

/* The two sides that leave a corner, in a lane each. */
static inline double2_vec sides_from(const col_vec *corners, int corner) {
    static const uint8_t OTHERS[3][2] = {{1, 2}, {2, 0}, {0, 1}};
    return double2_vec_sub(double2_vec_of(&corners[OTHERS[corner][0]], &corners[OTHERS[corner][1]]),
                           double2_vec_both(corners[corner]));
}

#endif
