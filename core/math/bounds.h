/* Axis-aligned bounds. */
#ifndef CORE_MATH_BOUNDS_H
#define CORE_MATH_BOUNDS_H

#include "core/math/pose.h"

/* Stands for no end: past any point that a query can reach, yet finite as a float. */
#define ENDLESS 1e30

typedef struct bounds {
    col_vec min, max;
} bounds;

static inline bounds bounds_empty(void) {
    return (bounds){vec_all(INFINITY), vec_all(-INFINITY)};
}

static inline bounds bounds_around(col_vec center, col_vec half) {
    return (bounds){vec_sub(center, half), vec_add(center, half)};
}

static inline bounds bounds_endless(void) {
    return bounds_around(vec_all(0), vec_all(ENDLESS));
}

static inline bool bounds_are_endless(const bounds *box) {
    return box->max.x >= ENDLESS / 2;
}

static inline bounds bounds_with(bounds box, col_vec point) {
    return (bounds){vec_min(box.min, point), vec_max(box.max, point)};
}

static inline bounds bounds_of_triangle(col_vec first, col_vec second, col_vec third) {
    return bounds_with(bounds_with((bounds){first, first}, second), third);
}

static inline bounds bounds_union(bounds a, bounds b) {
    return (bounds){vec_min(a.min, b.min), vec_max(a.max, b.max)};
}

static inline bounds bounds_grown(bounds box, double margin) {
    return (bounds){vec_sub(box.min, vec_all(margin)), vec_add(box.max, vec_all(margin))};
}

/* Round a box on all of its way along `motion`. */
static inline bounds bounds_swept(bounds box, col_vec motion) {
    return (bounds){vec_add(box.min, vec_min(motion, vec_all(0))),
                    vec_add(box.max, vec_max(motion, vec_all(0)))};
}

static inline bool bounds_meet(const bounds *first, const bounds *second) {
    col_vec gaps = vec_max(vec_sub(first->min, second->max), vec_sub(second->min, first->max));
    return greater(gaps.x, greater(gaps.y, gaps.z)) <= 0;
}

static inline bool bounds_hold(const bounds *outer, const bounds *inner) {
    col_vec escapes = vec_max(vec_sub(outer->min, inner->min), vec_sub(inner->max, outer->max));
    return greater(escapes.x, greater(escapes.y, escapes.z)) <= 0;
}

/* The point of the box that is nearest to `point`. */
static inline col_vec bounds_nearest(const bounds *box, col_vec point) {
    return vec_min(vec_max(point, box->min), box->max);
}

static inline col_vec bounds_center(const bounds *box) {
    return vec_middle(box->min, box->max);
}

static inline col_vec bounds_half(const bounds *box) {
    return vec_scale(vec_sub(box->max, box->min), 0.5);
}

static inline double bounds_magnitude(const bounds *box) {
    return greater(vec_magnitude(box->min), vec_magnitude(box->max));
}

/* No point in it is farther from the origin. */
static inline double bounds_reach(const bounds *box) {
    return vec_length(vec_max(vec_abs(box->min), vec_abs(box->max)));
}

/* Bounds round `box` once `pose` has placed it. */
static inline bounds bounds_placed(const bounds *box, const col_pose *pose) {
    if (bounds_are_endless(box)) {
        return bounds_endless();
    }
    frame place = frame_of(pose);
    return bounds_around(frame_outward(&place, bounds_center(box)),
                         basis_extents(&place.basis, bounds_half(box)));
}

#endif
