/* A mover's shape as the referee uses it: turned as its body is, and shrunk or grown at will. */
#ifndef CORE_REFEREE_GEOMETRY_MOVER_SHAPE_H
#define CORE_REFEREE_GEOMETRY_MOVER_SHAPE_H

#include "core/pair/pair.h"
#include "core/world/definition.h"

typedef struct mover_shape {
    convex whole;        /* for a body at the origin */
    convex inner_hull;   /* the same, less `inner_margin` */
    double inner_margin; /* 0 if there is none */
    convex skinned_hull;
    double skinned_margin; /* the same for that */
    double inner_radius;   /* how deep its centre lies */
    double skin;           /* too small to notice, yet far above rounding */
    double sink;           /* the tolerance, if the shape is thick enough to be shrunk by it */
} mover_shape;

void mover_shape_init(mover_shape *form, const definition *defined, const col_pose *pose);

static inline bool is_sphere_or_capsule(const convex *shape) {
    return shape->kind <= CORE_SEGMENT;
}

/* For any other shape. */
void mover_shape_shrink(const mover_shape *form, double margin, convex *shrunk);

/* Shrunk by `margin`, or grown if that is negative, for a body at `position`. */
static inline void mover_shape_place(const mover_shape *form, double margin, col_vec position,
                                     convex *placed) {
    const convex *whole = &form->whole;
    if (is_sphere_or_capsule(whole)) { /* these use too little of the struct to copy it all */
        convex_sphere(placed, whole->center, whole->radius - margin, whole->planar);
        placed->kind = whole->kind;
        placed->size = whole->size;
        placed->half_axis = whole->half_axis;
    } else {
        mover_shape_shrink(form, margin, placed);
    }
    placed->center = vec_add(placed->center, position);
}

/* The same as a value, where a copy does not matter. */
static inline convex mover_shape_at(const mover_shape *form, double margin, col_vec position) {
    convex placed;
    mover_shape_place(form, margin, position, &placed);
    return placed;
}

/* As convex_bounds, but quicker for the usual movers. */
static inline bounds mover_part_bounds(const convex *part) {
    if (!is_sphere_or_capsule(part)) {
        return convex_bounds(part);
    }
    col_vec half = part->kind == CORE_SEGMENT ? vec_abs(part->half_axis) : vec_all(0);
    return bounds_around(part->center, vec_add(half, vec_all(greater(part->radius, 0))));
}

/* How much sooner than the shrunk shape the whole one meets a plane, in distance along `normal`. */
double mover_shape_shrinkage(const mover_shape *form, double margin, col_vec normal);

/* Whether it is a sphere, or a capsule that stands along `up`. */
static inline bool mover_shape_is_round_below(const mover_shape *form, col_vec up) {
    const convex *whole = &form->whole;
    return whole->kind == CORE_POINT ||
           (whole->kind == CORE_SEGMENT &&
            vec_square(vec_across(whole->half_axis, up)) <= square(TOUCHING_BAND));
}

/* Half of the least width of its outline, as seen along `up`. */
double mover_shape_half_width(const mover_shape *form, col_vec up);

#endif
