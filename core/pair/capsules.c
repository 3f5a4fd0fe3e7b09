/* Closed forms for a capsule, whose core is a segment, against capsules, triangles and boxes. */
#include "core/base/cpu.h"
#include "core/pair/closed_forms.h"
#include "core/pair/triangles.h"

/* Two segments, from the offset of their centres and their half axes. */
static inline nearest_points between_segments(col_vec offset, col_vec axis_a, col_vec axis_b) {
    double aa = vec_square(axis_a);
    double bb = vec_square(axis_b);
    double ab = vec_dot(axis_a, axis_b);
    double a_offset = vec_dot(axis_a, offset);
    double b_offset = vec_dot(axis_b, offset);
    /* Where a divisor is zero any share will do, and clamp makes one of what is not a number. */
    double share_a = clamp((ab * b_offset - bb * a_offset) / (aa * bb - ab * ab), -1, 1);
    /* Each share in turn takes its best value for the other's, within its segment. */
    double share_b = clamp((b_offset + ab * share_a) * (1 / bb), -1, 1);
    share_a = clamp((ab * share_b - a_offset) * (1 / aa), -1, 1);
    col_vec on_b = vec_scale(axis_b, share_b);
    return (nearest_points){vec_sub(vec_along(offset, axis_a, share_a), on_b), on_b};
}

/*
 * Points are the nearest if neither core reaches past its own toward the other. Nearly parallel
 * edges can make a formula miss them, and this catches that.
 */
static bool are_nearest(const convex_pair *pair, const nearest_points *found, double reach_of_b) {
    double reach_of_a = fabs(vec_dot(pair->a->half_axis, found->away));
    double length_squared = vec_square(found->away);
    double overreach =
        length_squared - (vec_dot(pair->offset, found->away) - reach_of_a - reach_of_b);
    return square(overreach) <= square(CERTIFIED * pair->size) * length_squared ||
           length_squared <= square(CERTIFIED * pair->size);
}

bool nearest_segment_segment(const convex_pair *pair, nearest_points *found) {
    col_vec axis_a = pair->a->half_axis;
    col_vec axis_b = pair->b->half_axis;
    *found = between_segments(pair->offset, axis_a, axis_b);
    bool is_skew = square(vec_dot(axis_a, axis_b)) <
                   (1 - WELL_CONDITIONED) * (vec_square(axis_a) * vec_square(axis_b));
    return is_skew || are_nearest(pair, found, fabs(vec_dot(axis_b, found->away)));
}

/* As between_segments, for the two sides that meet at one corner, in a lane each. */
static nearest_points nearest_on_sides(const convex_pair *pair, int corner) {
    const col_vec *corners = pair->b->corners;
    double2_vec start = double2_vec_both(corners[corner]);
    double2_vec side = sides_from(corners, corner);
    double2_vec offset = double2_vec_sub(double2_vec_both(pair->offset), start);
    double2_vec axis = double2_vec_both(pair->a->half_axis);
    double aa = vec_square(pair->a->half_axis);
    double2 bb = double2_vec_dot(side, side);
    double2 ab = double2_vec_dot(axis, side);
    double2 a_offset = double2_vec_dot(axis, offset);
    double2 b_offset = double2_vec_dot(side, offset);
    double2 share_a = double2_clamp((ab * b_offset - bb * a_offset) / (aa * bb - ab * ab), -1, 1);
    double2 share_b = double2_clamp((b_offset + ab * share_a) * (1 / bb), 0, 1);
    share_a = double2_clamp((ab * share_b - a_offset) * (1 / aa), -1, 1);
    double2_vec on_side = double2_vec_scale(side, share_b);
    double2_vec away =
        double2_vec_sub(double2_vec_add(offset, double2_vec_scale(axis, share_a)), on_side);
    double2 squares = double2_vec_dot(away, away);
    int nearer = squares[1] < squares[0];
    return (nearest_points){double2_vec_lane(away, nearer),
                            vec_add(corners[corner], double2_vec_lane(on_side, nearer))};
}

/*
 * The segment's point nearest the plane decides if it is over the face. Otherwise one of the sides
 * that it lies outside of does.
 */
FOR_EACH_CPU __attribute__((flatten)) static bool nearest_to_triangle(const convex_pair *pair,
                                                                      nearest_points *found) {
    const col_vec *corners = pair->b->corners;
    col_vec normal;
    if (!find_sure_normal(corners, &normal)) {
        return false;
    }
    double share =
        clamp(-vec_dot(normal, pair->offset) / vec_dot(normal, pair->a->half_axis), -1, 1);
    col_vec lowest = vec_along(pair->offset, pair->a->half_axis, share);
    col_vec depths = depths_in_triangle(corners, normal, lowest);
    if (vec_least(depths) >= 0) {
        found->away = vec_scale(normal, vec_dot(normal, lowest) / vec_square(normal));
        found->on_b = vec_sub(lowest, found->away);
        return true;
    }
    *found = nearest_on_sides(pair, corner_of_outer_sides(depths));
    double reach =
        greater(vec_dot(corners[0], found->away),
                greater(vec_dot(corners[1], found->away), vec_dot(corners[2], found->away)));
    return are_nearest(pair, found, reach);
}

bool nearest_segment_triangle(const convex_pair *pair, nearest_points *found) {
    return nearest_to_triangle(pair, found);
}

/* Keeps the shallower way out. */
static void try_way_out(const convex_pair *pair, col_vec direction, way_out *best) {
    col_vec normal = vec_scale(direction, 1 / vec_length(direction));
    double along = vec_dot(normal, pair->offset);
    double reach_of_a = fabs(vec_dot(normal, pair->a->half_axis));
    double forward = vec_dot(normal, convex_support(pair->b, normal));
    double backward = pair->b->kind == CORE_BOX
                          ? forward
                          : -vec_dot(normal, convex_support(pair->b, vec_negate(normal)));
    double depth = reach_of_a + lesser(forward - along, backward + along);
    if (depth < best->depth) {
        *best = (way_out){vec_scale(normal, forward - along <= backward + along ? 1 : -1), depth};
    }
}

/* Across the segment and each edge. False if one is too nearly parallel to give a direction. */
static bool try_across_edges(const convex_pair *pair, const col_vec *edges, way_out *best) {
    col_vec axis = pair->a->half_axis;
    for (int i = 0; i < 3; i++) {
        col_vec across = vec_cross(axis, edges[i]);
        if (vec_square(across) > WELL_CONDITIONED * vec_square(axis) * vec_square(edges[i])) {
            try_way_out(pair, across, best);
        } else if (!vec_is_zero(across)) {
            return false;
        }
    }
    return !pair->a->planar;
}

bool way_out_segment_triangle(const convex_pair *pair, way_out *found) {
    const col_vec *corners = pair->b->corners;
    const col_vec edges[3] = {vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[1]),
                              vec_sub(corners[0], corners[2])};
    *found = (way_out){.depth = INFINITY};
    try_way_out(pair, vec_cross(corners[0], corners[1]), found);
    return try_across_edges(pair, edges, found);
}

/* Half the slope of the squared distance to a box, at one share of a segment. */
static inline double slope_at(col_vec center, col_vec axis, col_vec half, double share) {
    return vec_dot(axis, beyond_box(vec_along(center, axis, share), half));
}

/*
 * Along the segment that slope only rises, and is straight between the places where the segment
 * crosses the planes of the faces. Its zero lies between the last of those where it is negative
 * and the first where it is not.
 */
static double share_nearest_box(col_vec center, col_vec axis, col_vec half) {
    double falling = slope_at(center, axis, half, -1);
    double rising = slope_at(center, axis, half, 1);
    if (falling * rising >= 0) {
        return -copysign(1, falling + rising);
    }
    col_vec rate = vec(1 / axis.x, 1 / axis.y, 1 / axis.z);
    col_vec low = vec_sub(vec_negate(half), center);
    col_vec high = vec_sub(half, center);
    const double crossings[] = {low.x * rate.x,  high.x * rate.x, low.y * rate.y,
                                high.y * rate.y, low.z * rate.z,  high.z * rate.z};
    double before = -1;
    double after = 1;
    for (int i = 0; i < 6; i++) {
        double share = clamp(crossings[i], -1, 1);
        double slope = slope_at(center, axis, half, share);
        /* Out of the running on the wrong side, without a branch that would be a coin toss. */
        double barrier = copysign(DBL_MAX, -slope);
        before = greater(before, lesser(share, barrier));
        falling = greater(falling, lesser(slope, barrier));
        after = lesser(after, greater(share, barrier));
        rising = lesser(rising, greater(slope, barrier));
    }
    return before + (after - before) * clamp(falling / (falling - rising), 0, 1);
}

bool nearest_segment_box(const convex_pair *pair, nearest_points *found) {
    const convex *box = pair->b;
    col_vec center = basis_inward(&box->axes, pair->offset);
    col_vec axis = basis_inward(&box->axes, pair->a->half_axis);
    col_vec on_a = vec_along(center, axis, share_nearest_box(center, axis, box->half_extents));
    col_vec away = beyond_box(on_a, box->half_extents);
    found->away = basis_outward(&box->axes, away);
    found->on_b = basis_outward(&box->axes, vec_sub(on_a, away));
    return true;
}

bool way_out_segment_box(const convex_pair *pair, way_out *found) {
    *found = (way_out){.depth = INFINITY};
    for (int i = 0; i < 3; i++) {
        try_way_out(pair, pair->b->axes.axis[i], found);
    }
    return try_across_edges(pair, pair->b->axes.axis, found);
}
