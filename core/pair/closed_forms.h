/*
 * Quick answers for particular pairs of cores; `a` is never of a later kind than `b`. Those for
 * bounded cores may decline, and do so wherever rounding or the touching rules could matter, which
 * leaves those cases to the general path alone.
 */
#ifndef CORE_PAIR_CLOSED_FORMS_H
#define CORE_PAIR_CLOSED_FORMS_H

#include "core/pair/general.h"

/* A closed form's answer stands if it is right to this share of the shapes' size. */
#define CERTIFIED 1e-13

/* Newton's steps double their digits, so only a graze takes more, and that is declined. */
enum { MAX_NEWTON_STEPS = 12 };

typedef struct nearest_points {
    col_vec away; /* from b's core to a's; all but zero if they meet */
    col_vec on_b;
} nearest_points;

/* The shortest way out for cores that meet. */
typedef struct way_out {
    col_vec normal;
    double depth;
} way_out;

/* Both return false to decline. */
typedef bool (*nearest_form)(const convex_pair *pair, nearest_points *found);
typedef bool (*way_out_form)(const convex_pair *pair, way_out *found);

/* A verdict for a distance that is clear of the touching band. */
static inline relation clear_relation(const convex_pair *pair, double distance) {
    if (fabs(distance) <= CLEAR_BANDS * pair->band) {
        return UNDECIDED;
    }
    return distance > 0 ? APART : SUNK;
}

/* The point of a segment core nearest `offset`, both relative to its centre. */
static inline col_vec segment_nearest(col_vec half_axis, col_vec offset) {
    double length_squared = vec_square(half_axis);
    double share = length_squared > 0 ? vec_dot(offset, half_axis) / length_squared : 0;
    return vec_scale(half_axis, clamp(share, -1, 1));
}

/* What a point has beyond a box about zero. */
static inline col_vec beyond_box(col_vec local, col_vec half_extents) {
    return vec_sub(local, vec_min(vec_max(local, vec_negate(half_extents)), half_extents));
}

/* Spheres and capsules: all three queries follow from the cores' nearest points. */
relation collide_by_nearest(const convex_pair *pair, nearest_form nearest);
outcome contact_by_nearest(const convex_pair *pair, nearest_form nearest, way_out_form leave,
                           separation *result);
outcome sweep_by_nearest(convex_pair *pair, nearest_form nearest, col_vec motion, double limit,
                         passage *result);

/* A sphere or capsule against a segment, triangle or box, in one step. */
outcome sweep_round(convex_pair *pair, col_vec motion, double limit, passage *result);
/* The same, after a quick test that pays where most triangles are missed, as in a mesh. */
outcome sweep_round_culled(convex_pair *pair, col_vec motion, double limit, passage *result);

bool nearest_point_point(const convex_pair *pair, nearest_points *found);
bool nearest_point_segment(const convex_pair *pair, nearest_points *found);
bool nearest_point_triangle(const convex_pair *pair, nearest_points *found);
bool nearest_point_box(const convex_pair *pair, nearest_points *found);
bool way_out_point_box(const convex_pair *pair, way_out *found);
bool nearest_point_curved(const convex_pair *pair, nearest_points *found);
bool way_out_point_curved(const convex_pair *pair, way_out *found);
outcome sweep_point_point(convex_pair *pair, col_vec motion, passage *result);

bool nearest_segment_segment(const convex_pair *pair, nearest_points *found);
bool nearest_segment_triangle(const convex_pair *pair, nearest_points *found);
bool way_out_segment_triangle(const convex_pair *pair, way_out *found);
bool nearest_segment_box(const convex_pair *pair, nearest_points *found);
bool way_out_segment_box(const convex_pair *pair, way_out *found);

relation collide_box_box(convex_pair *pair);
outcome contact_box_box(convex_pair *pair, separation *result);
outcome sweep_box_box(convex_pair *pair, col_vec motion, passage *result);

/* A segment, triangle or box with a cylinder or cone. */
relation collide_with_curved(convex_pair *pair);
outcome contact_with_curved(convex_pair *pair, separation *result);
outcome sweep_with_curved(convex_pair *pair, col_vec motion, double limit, passage *result);

/* With an endless core there is no general path, and these never decline. */
relation collide_with_halfspace(convex_pair *pair);
outcome contact_with_halfspace(convex_pair *pair, separation *result);
outcome sweep_with_halfspace(convex_pair *pair, col_vec motion, passage *result);
relation collide_with_line(convex_pair *pair);

#endif
