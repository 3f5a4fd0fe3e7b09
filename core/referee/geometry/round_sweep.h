/*
 * A quick answer for a sphere or capsule against a triangle, which is most of a referee's work.
 * Like the closed forms of core/pair, it declines whatever rounding or a corner could decide.
 *
 * The end of the core that is nearer to the triangle's plane either never reaches that, or touches
 * it inside the triangle, or passes beyond an edge.
 */
#ifndef CORE_REFEREE_GEOMETRY_ROUND_SWEEP_H
#define CORE_REFEREE_GEOMETRY_ROUND_SWEEP_H

#include "core/referee/geometry/surroundings.h"

typedef struct near_end {
    col_vec place;    /* relative to the triangle's centre */
    col_vec to_other; /* end of the core */
    col_vec normal;   /* of the face, on the core's side */
    double radius;
    double gap, closing; /* to the plane, and by how much the whole motion closes it */
} near_end;

/* For an end that reaches the plane within `limit`. A hit is never at the start. */
outcome round_sweep_closely(const near_end *end, const obstacle *met, const col_vec *motion,
                            double limit, passage *found);

static inline bool round_sweep_applies(const convex *shape, const obstacle *met) {
    return shape->kind <= CORE_SEGMENT && met->shape.kind == CORE_TRIANGLE && met->is_flat;
}

/* False if it stays clear of the triangle's plane. `radius` takes the place of the shape's own. */
static inline bool round_sweep_reaches(const convex *shape, double radius, const obstacle *met,
                                       const col_vec *motion, double limit, near_end *end) {
    col_vec offset = vec_sub(shape->center, met->shape.center);
    col_vec half_axis = shape->kind == CORE_SEGMENT ? shape->half_axis : vec_all(0);
    double height = vec_dot(met->face, offset);
    double side = copysign(1, height);
    double tilt = vec_dot(met->face, half_axis);
    double gap = fabs(height) - fabs(tilt) - radius;
    double closing = -side * vec_dot(met->face, *motion);
    if (gap > greater(closing, 0) * limit) {
        return false;
    }
    half_axis = vec_scale(half_axis, side * copysign(1, tilt));
    *end = (near_end){vec_sub(offset, half_axis),
                      vec_scale(half_axis, 2),
                      vec_scale(met->face, side),
                      radius,
                      gap,
                      closing};
    return true;
}

/* The two together. */
static inline outcome round_sweep(const convex *shape, double radius, const obstacle *met,
                                  const col_vec *motion, double limit, passage *found) {
    near_end end;
    return round_sweep_reaches(shape, radius, met, motion, limit, &end)
               ? round_sweep_closely(&end, met, motion, limit, found)
               : MISSES;
}

#endif
