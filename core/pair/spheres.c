/* Closed forms for a sphere or circle, whose core is a point, against each simple core. */
#include "core/pair/closed_forms.h"

relation collide_point_point(convex_pair *pair) {
    return relation_by_square(pair, vec_square(pair->offset));
}

outcome contact_point_point(convex_pair *pair, separation *result) {
    return contact_by_nearest(pair, pair->offset, vec_all(0), result);
}

outcome sweep_point_point(convex_pair *pair, col_vec motion, passage *result) {
    double speed_squared = vec_square(motion);
    if (relation_by_square(pair, vec_square(pair->offset)) != APART ||
        speed_squared < square(NEGLIGIBLE_LENGTH)) {
        return DECLINED;
    }
    double abreast = -vec_dot(pair->offset, motion) / speed_squared;
    col_vec nearest = vec_along(pair->offset, motion, clamp(abreast, 0, 1));
    relation deepest = relation_by_square(pair, vec_square(nearest));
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

outcome contact_point_segment(convex_pair *pair, separation *result) {
    col_vec nearest = segment_nearest(pair->b->half_axis, pair->offset);
    return contact_by_nearest(pair, vec_sub(pair->offset, nearest), nearest, result);
}

outcome contact_point_triangle(convex_pair *pair, separation *result) {
    const col_vec *corners = pair->b->corners;
    simplex face = {{{.point = corners[0]}, {.point = corners[1]}, {.point = corners[2]}}, 3};
    col_vec away = simplex_reduce(&face, pair->offset);
    pair->effort += 2;
    return contact_by_nearest(pair, away, vec_sub(pair->offset, away), result);
}

static col_vec clamped_to_box(col_vec local, col_vec half) {
    return vec_min(vec_max(local, vec_negate(half)), half);
}

relation collide_point_box(convex_pair *pair) {
    col_vec local = basis_inward(&pair->b->axes, pair->offset);
    col_vec away = vec_sub(local, clamped_to_box(local, pair->b->half_extents));
    return relation_by_square(pair, vec_square(away));
}

/* From inside, the way out is through the nearest face. */
static outcome contact_inside_box(const convex_pair *pair, col_vec local, separation *result) {
    const convex *box = pair->b;
    col_vec depths = vec_sub(box->half_extents, vec_abs(local));
    int axis = depths.y < depths.x;
    if (!box->planar && depths.z < lesser(depths.x, depths.y)) {
        axis = 2;
    }
    double depth = vec_coordinate(depths, axis);
    col_vec normal = vec_scale(box->axes.axis[axis], copysign(1, vec_coordinate(local, axis)));
    *result = separation_of(pair, -depth, normal, vec_along(pair->offset, normal, depth));
    return HITS;
}

outcome contact_point_box(convex_pair *pair, separation *result) {
    const convex *box = pair->b;
    col_vec local = basis_inward(&box->axes, pair->offset);
    col_vec away = vec_sub(local, clamped_to_box(local, box->half_extents));
    if (vec_is_zero(away)) {
        return contact_inside_box(pair, local, result);
    }
    away = basis_outward(&box->axes, away);
    return contact_by_nearest(pair, away, vec_sub(pair->offset, away), result);
}
