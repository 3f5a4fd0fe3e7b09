/* Up to four points of a pair's difference, and the feature of them nearest a given point. */
#ifndef CORE_PAIR_SIMPLEX_H
#define CORE_PAIR_SIMPLEX_H

#include "core/pair/pair.h"

typedef struct support_point {
    col_vec point; /* in the difference */
    col_vec on_b;  /* the offset of b that it came from */
} support_point;

typedef struct simplex {
    support_point vertices[4];
    int count;
} simplex;

static inline int64_t support_effort(const convex *shape) {
    return shape->kind == CORE_HULL ? (int64_t)(shape->hull->count / 32) : 0;
}

/* The point of the difference that lies farthest along `direction`. */
static inline support_point pair_support(convex_pair *pair, col_vec direction) {
    col_vec on_b = convex_support(pair->b, direction);
    pair->effort += 2 + support_effort(pair->a) + support_effort(pair->b);
    return (support_point){vec_sub(on_b, convex_support(pair->a, vec_negate(direction))), on_b};
}

/* How far a's core lies beyond b's along `direction`, in multiples of its length. */
static inline double pair_gap(convex_pair *pair, col_vec direction) {
    return vec_dot(direction, vec_sub(pair->offset, pair_support(pair, direction).point));
}

/* False, adding nothing, if it holds that point already. */
static inline bool simplex_add(simplex *hull, const support_point *vertex) {
    for (int i = 0; i < hull->count; i++) {
        if (vec_equal(hull->vertices[i].point, vertex->point)) {
            return false;
        }
    }
    hull->vertices[hull->count++] = *vertex;
    return true;
}

/*
 * Keeps only the feature nearest `target`, and returns the vector from it to `target`. If four
 * vertices enclose `target`, all stay and the vector is zero.
 */
col_vec simplex_reduce(simplex *hull, col_vec target);

/* The offset of b's core that stands for a reduced simplex's point nearest `target`. */
col_vec simplex_on_b(const simplex *hull, col_vec target);

/* Whether `target` lies deeper than `depth` inside the four points. */
bool tetrahedron_buries(const col_vec *corners, col_vec target, double depth);

#endif
