/*
 * The curved cores, the cylinder and the cone. Each is a profile spun about its own Y axis, so
 * most questions are asked in its own frame, of a distance from the axis and a height.
 */
#ifndef CORE_SHAPE_CURVED_H
#define CORE_SHAPE_CURVED_H

#include "core/shape/convex.h"

/* With no radius it is a segment, and a cone with no height is a cylinder with none. */
void curved_place(convex *placed, const col_shape *shape, const col_pose *pose);

/* The part of a vector in the core's own frame that lies across the axis. */
static inline col_vec off_axis(col_vec local) {
    return vec(local.x, 0, local.z);
}

static inline double off_axis_square(col_vec local) {
    return square(local.x) + square(local.z);
}

/* The unit direction from the axis to `local`; any, if it lies on the axis. */
static inline col_vec away_from_axis(col_vec local) {
    return vec_unit_or(off_axis(local), vec(1, 0, 0));
}

/* The outward normal of the side, in the profile: x is away from the axis, and y along it. */
static inline col_vec side_normal(const convex *shape) {
    return shape->kind == CORE_CYLINDER
               ? vec(1, 0, 0)
               : vec_unit(vec(2 * shape->half_height, shape->rim_radius, 0));
}

/* Turns a vector of the profile about the axis, until its x lies along `outward`. */
static inline col_vec spun_to(col_vec in_profile, col_vec outward) {
    return vec(outward.x * in_profile.x, in_profile.y, outward.z * in_profile.x);
}

/* Whether a cone's tip, and not its rim, lies farthest along a direction in its own frame. */
static inline bool tip_is_farthest(const convex *shape, col_vec local) {
    return shape->kind == CORE_CONE &&
           2 * shape->half_height * local.y > shape->rim_radius * sqrt(off_axis_square(local));
}

/* Bounds round the core's offsets. */
bounds curved_bounds(const convex *shape);

/* Moves every surface inward by `margin`, as far as there is room. */
void curved_shrink(convex *shape, double margin);

#endif
