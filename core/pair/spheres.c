/* Closed forms for a sphere or circle, whose core is a point, against each simple core. */
#include "core/pair/closed_forms.h"

static bool nearest_at(const convex_pair *pair, col_vec away, nearest_points *found) {
    *found = (nearest_points){away, vec_sub(pair->offset, away)};
    return true;
}

bool nearest_point_point(const convex_pair *pair, nearest_points *found) {
    *found = (nearest_points){pair->offset, vec_all(0)};
    return true;
}

bool nearest_point_segment(const convex_pair *pair, nearest_points *found) {
    col_vec on_b = segment_nearest(pair->b->half_axis, pair->offset);
    *found = (nearest_points){vec_sub(pair->offset, on_b), on_b};
    return true;
}

bool nearest_point_triangle(const convex_pair *pair, nearest_points *found) {
    const col_vec *corners = pair->b->corners;
    simplex face = {{{.point = corners[0]}, {.point = corners[1]}, {.point = corners[2]}}, 3};
    return nearest_at(pair, simplex_reduce(&face, pair->offset), found);
}

bool nearest_point_box(const convex_pair *pair, nearest_points *found) {
    const convex *box = pair->b;
    col_vec away = beyond_box(basis_inward(&box->axes, pair->offset), box->half_extents);
    return nearest_at(pair, basis_outward(&box->axes, away), found);
}

/* Through the nearest face. */
bool way_out_point_box(const convex_pair *pair, way_out *found) {
    const convex *box = pair->b;
    col_vec local = basis_inward(&box->axes, pair->offset);
    col_vec depths = vec_sub(box->half_extents, vec_abs(local));
    double depth = lesser(lesser(depths.x, depths.y), box->planar ? INFINITY : depths.z);
    col_vec face = depth == depths.x   ? vec(copysign(1, local.x), 0, 0)
                   : depth == depths.y ? vec(0, copysign(1, local.y), 0)
                                       : vec(0, 0, copysign(1, local.z));
    *found = (way_out){basis_outward(&box->axes, face), depth};
    return true;
}

/* Measures from the moment when the centres are abreast, which keeps its digits at any speed. */
outcome sweep_point_point(convex_pair *pair, col_vec motion, passage *result) {
    double speed_squared = vec_square(motion);
    if (collide_by_nearest(pair, nearest_point_point) != APART ||
        speed_squared < square(NEGLIGIBLE_LENGTH)) {
        return DECLINED;
    }
    double abreast = -vec_dot(pair->offset, motion) / speed_squared;
    convex_pair closest = *pair;
    closest.offset = vec_along(pair->offset, motion, clamp(abreast, 0, 1));
    relation deepest = collide_by_nearest(&closest, nearest_point_point);
    if (deepest != SUNK) {
        return deepest == APART ? MISSES : DECLINED;
    }
    col_vec aside = vec_along(pair->offset, motion, abreast);
    double early = sqrt((square(pair->radius) - vec_square(aside)) / speed_squared);
    col_vec normal = vec_unit(vec_along(aside, motion, -early));
    *result =
        (passage){abreast - early, false, separation_of(pair, pair->radius, normal, vec_all(0))};
    return HITS;
}
