/* Arithmetic without rounding, for the few signs and normals that rounding could spoil. */
#ifndef CORE_MATH_EXACT_H
#define CORE_MATH_EXACT_H

#include "core/math/tolerance.h"
#include "core/math/vec.h"

/* A rounded result, and the error that makes it exact. */
typedef struct double_pair {
    double high, low;
} double_pair;

double_pair exact_product(double a, double b);

/* The z of (a_end - a_start) x (b_end - b_start): of the right sign, and 0 only if it is 0. */
double exact_cross_2d(col_vec a_start, col_vec a_end, col_vec b_start, col_vec b_end);

/* Positive when `point` lies left of the way from `start` to `end`, and 0 when on that line. */
static inline double exact_side(col_vec start, col_vec end, col_vec point) {
    return exact_cross_2d(start, end, start, point);
}

col_vec sliver_normal(col_vec a, col_vec b, col_vec c);

/* (b - a) x (c - a), with a trustworthy direction however thin the triangle is. */
static inline col_vec triangle_normal(col_vec a, col_vec b, col_vec c) {
    col_vec first = vec_sub(b, a);
    col_vec second = vec_sub(c, a);
    col_vec normal = vec_cross(first, second);
    if (vec_square(normal) < WELL_CONDITIONED * vec_square(first) * vec_square(second)) {
        return sliver_normal(a, b, c);
    }
    return normal;
}

#endif
