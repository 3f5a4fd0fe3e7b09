/* Scalars and vectors. */
#ifndef CORE_MATH_VEC_H
#define CORE_MATH_VEC_H

#include "collide.h"

#include <math.h>

/*
 * Both give `b` if either is not a number. Compilers turn the plain forms into branches, which
 * geometry mispredicts half of the time; x86 has an instruction with just this meaning.
 */
static inline double lesser(double a, double b) {
#if defined(__x86_64__) && !defined(__clang__)
    __asm__("%vminsd %1, %d0" : "+x"(a) : "xm"(b));
    return a;
#else
    return a < b ? a : b;
#endif
}

static inline double greater(double a, double b) {
#if defined(__x86_64__) && !defined(__clang__)
    __asm__("%vmaxsd %1, %d0" : "+x"(a) : "xm"(b));
    return a;
#else
    return a > b ? a : b;
#endif
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double square(double value) {
    return value * value;
}

static inline col_vec vec(double x, double y, double z) {
    return (col_vec){x, y, z};
}

static inline col_vec vec_all(double value) {
    return vec(value, value, value);
}

static inline col_vec vec_add(col_vec a, col_vec b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline col_vec vec_sub(col_vec a, col_vec b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline col_vec vec_scale(col_vec a, double factor) {
    return vec(a.x * factor, a.y * factor, a.z * factor);
}

/* Each coordinate by its own factor. */
static inline col_vec vec_multiply(col_vec a, col_vec factors) {
    return vec(a.x * factors.x, a.y * factors.y, a.z * factors.z);
}

static inline col_vec vec_negate(col_vec a) {
    return vec(-a.x, -a.y, -a.z);
}

/* start + direction * amount */
static inline col_vec vec_along(col_vec start, col_vec direction, double amount) {
    return vec_add(start, vec_scale(direction, amount));
}

static inline col_vec vec_between(col_vec from, col_vec to, double share) {
    return vec_along(from, vec_sub(to, from), share);
}

static inline col_vec vec_middle(col_vec a, col_vec b) {
    return vec_scale(vec_add(a, b), 0.5);
}

static inline double vec_dot(col_vec a, col_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline col_vec vec_cross(col_vec a, col_vec b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec_square(col_vec a) {
    return vec_dot(a, a);
}

static inline double vec_length(col_vec a) {
    return sqrt(vec_square(a));
}

static inline double vec_distance(col_vec a, col_vec b) {
    return vec_length(vec_sub(a, b));
}

/* The caller knows that `a` has length. */
static inline col_vec vec_unit(col_vec a) {
    double length = vec_length(a);
    return vec(a.x / length, a.y / length, a.z / length);
}

static inline col_vec vec_unit_or(col_vec a, col_vec fallback) {
    return vec_square(a) > 1e-280 ? vec_unit(a) : fallback;
}

/* The part of `a` across the unit vector `axis`. */
static inline col_vec vec_across(col_vec a, col_vec axis) {
    return vec_along(a, axis, -vec_dot(a, axis));
}

static inline col_vec vec_abs(col_vec a) {
    return vec(fabs(a.x), fabs(a.y), fabs(a.z));
}

static inline col_vec vec_min(col_vec a, col_vec b) {
    return vec(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}

static inline col_vec vec_max(col_vec a, col_vec b) {
    return vec(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}

/* The largest coordinate, in size. */
static inline double vec_magnitude(col_vec a) {
    return greater(fabs(a.x), greater(fabs(a.y), fabs(a.z)));
}

/* Never less than the length, and needs no square root. */
static inline double vec_length_bound(col_vec a) {
    return fabs(a.x) + fabs(a.y) + fabs(a.z);
}

static inline double vec_least(col_vec a) {
    return lesser(a.x, lesser(a.y, a.z));
}

static inline double vec_coordinate(col_vec a, int axis) {
    const double coordinates[3] = {a.x, a.y, a.z};
    return coordinates[axis];
}

static inline bool vec_equal(col_vec a, col_vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec_is_zero(col_vec a) {
    return vec_length_bound(a) == 0;
}

/* `a` turned a quarter clockwise in the 2D plane: outward, on a counter-clockwise outline. */
static inline col_vec vec_right(col_vec a) {
    return vec(a.y, -a.x, 0);
}

/* Some unit vector at right angles to `a`; in the 2D plane if `a` is. */
static inline col_vec vec_perpendicular(col_vec a) {
    col_vec across = fabs(a.z) > vec_magnitude(vec_right(a)) ? vec(0, a.z, -a.y) : vec_right(a);
    return vec_unit_or(across, vec(0, 1, 0));
}

static inline bool length_is_valid(double length) {
    return length >= 0 && length <= COL_MAX_COORDINATE;
}

/* Finite, within the limit, and in the plane if 2D. */
static inline bool vec_is_valid(col_vec a, int dimensions) {
    return length_is_valid(fabs(a.x)) && length_is_valid(fabs(a.y)) &&
           (dimensions == 2 ? a.z == 0 : length_is_valid(fabs(a.z)));
}

#endif
