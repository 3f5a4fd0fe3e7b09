/*
 * The one model of a convex shape where it stands: a core, and a radius swept over it. A core is
 * held as a centre and offsets from it, so that searches work in small numbers wherever it lies.
 */
#ifndef CORE_SHAPE_CONVEX_H
#define CORE_SHAPE_CONVEX_H

#include "core/shape/hull.h"

typedef enum core_kind {
    CORE_POINT,
    CORE_SEGMENT,
    CORE_TRIANGLE,
    CORE_BOX,
    CORE_HULL,
    CORE_CYLINDER,
    CORE_CONE,
    /* The endless ones have no support points. */
    CORE_HALFSPACE,
    CORE_LINE,
    CORE_KINDS
} core_kind;

typedef struct convex {
    core_kind kind;
    bool planar;
    uint8_t type; /* the col_shape_type that it came from */
    /*
     * Zero unless it is a 2D piece that may border on others of its shape. A box then has a
     * neighbour_bit for each solid cell round it, a segment its JOINED bits, and a hull `turns`.
     */
    uint16_t hidden_sides;
    double radius;  /* may be lowered, even below zero, to let the shape sink in that far */
    double size;    /* no point of a bounded core is farther from the centre */
    col_vec center; /* a point inside the core; on the edge of an endless one */
    union {
        col_vec half_axis;  /* segment */
        col_vec corners[3]; /* triangle */
        basis axes;         /* box, hull, cylinder, cone */
        col_vec normal;     /* halfspace, line */
    };
    union {
        col_vec half_extents; /* box */
        const col_hull *hull;
        struct {
            double rim_radius, half_height; /* cylinder, cone */
        };
    };
} convex;

enum { JOINED_AT_START = 1, JOINED_AT_END = 2 };

/* Each of `x` and `y` is -1, 0 or 1. */
static inline uint16_t neighbour_bit(int x, int y) {
    return (uint16_t)(1U << (3 * (y + 1) + x + 1));
}

/* For any shape but a composite. `pose` takes the place of the shape's own. */
void convex_place(convex *placed, const col_shape *shape, const col_pose *pose);

static inline void convex_sphere(convex *placed, col_vec center, double radius, bool planar) {
    placed->kind = CORE_POINT;
    placed->type = COL_SPHERE;
    placed->planar = planar;
    placed->hidden_sides = 0;
    placed->radius = radius;
    placed->size = 0;
    placed->center = center;
}

/* A 3D triangle, from corners that are given in `place`. */
void convex_triangle(convex *placed, const frame *place, col_vec first, col_vec second,
                     col_vec third);

/* The same for a frame that is not turned. */
void convex_triangle_at(convex *placed, col_vec position, col_vec first, col_vec second,
                        col_vec third);

static inline bool convex_is_endless(const convex *shape) {
    return shape->kind >= CORE_HALFSPACE;
}

static inline bool convex_is_curved(const convex *shape) {
    return shape->kind == CORE_CYLINDER || shape->kind == CORE_CONE;
}

static inline bool convex_has_axes(const convex *shape) {
    return shape->kind >= CORE_BOX && !convex_is_endless(shape);
}

/* It takes the direction as three doubles, which are passed in registers. */
col_vec curved_support(const convex *shape, double x, double y, double z);

static inline col_vec box_support(const convex *box, col_vec direction) {
    col_vec local = basis_inward(&box->axes, direction);
    col_vec half = box->half_extents;
    col_vec corner =
        vec(copysign(half.x, local.x), copysign(half.y, local.y), copysign(half.z, local.z));
    return basis_outward(&box->axes, corner);
}

static inline col_vec triangle_support(const convex *triangle, col_vec direction) {
    double first = vec_dot(triangle->corners[0], direction);
    double second = vec_dot(triangle->corners[1], direction);
    double third = vec_dot(triangle->corners[2], direction);
    int better = second > first;
    return triangle->corners[third > greater(first, second) ? 2 : better];
}

/* The point of a bounded core that lies farthest along `direction`, relative to the centre. */
static inline col_vec convex_support(const convex *shape, col_vec direction) {
    switch (shape->kind) {
    case CORE_SEGMENT:
        return vec_scale(shape->half_axis, copysign(1, vec_dot(shape->half_axis, direction)));
    case CORE_TRIANGLE:
        return triangle_support(shape, direction);
    case CORE_BOX:
        return box_support(shape, direction);
    case CORE_HULL:
        direction = basis_inward(&shape->axes, direction);
        return basis_outward(&shape->axes, hull_support(shape->hull, direction));
    case CORE_CYLINDER:
    case CORE_CONE:
        return curved_support(shape, direction.x, direction.y, direction.z);
    default:
        return vec_all(0);
    }
}

/* How far a bounded shape reaches from its centre along a unit direction. */
static inline double convex_reach(const convex *shape, col_vec direction) {
    return vec_dot(convex_support(shape, direction), direction) + shape->radius;
}

/* A bound on the size of its coordinates. */
static inline double convex_magnitude(const convex *shape) {
    return vec_magnitude(shape->center) + shape->size + fabs(shape->radius);
}

/* Whether it has volume; in 2D, area. */
bool convex_is_solid(const convex *shape);

bounds convex_bounds(const convex *shape);
/* The same, in the coordinates of `place`. */
bounds convex_bounds_in(const convex *shape, const frame *place);

#endif
