/* The same arithmetic for two shapes at once, a lane for each. */
#ifndef CORE_MATH_DOUBLE2_H
#define CORE_MATH_DOUBLE2_H

#include "core/math/vec.h"

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

typedef double double2 __attribute__((vector_size(16)));

typedef struct double2_vec {
    double2 x, y, z;
} double2_vec;

static inline double2 double2_swap(double2 value) {
    return (double2){value[1], value[0]};
}

static inline double2 double2_abs(double2 value) {
    typedef int64_t double2_bits __attribute__((vector_size(16)));
    return (double2)((double2_bits)value & INT64_MAX);
}

/* As clamp, in each lane. */
static inline double2 double2_between(double2 value, double2 low, double2 high) {
#if defined(__x86_64__)
    return _mm_min_pd(_mm_max_pd(value, low), high);
#else
    return (double2){clamp(value[0], low[0], high[0]), clamp(value[1], low[1], high[1])};
#endif
}

static inline double2 double2_clamp(double2 value, double low, double high) {
    return double2_between(value, (double2){low, low}, (double2){high, high});
}

static inline double2 double2_within(double2 value, double2 limit) {
    return double2_between(value, -limit, limit);
}

/* The square root, or zero for what is negative. */
static inline double2 double2_root(double2 value) {
#if defined(__x86_64__)
    return _mm_sqrt_pd(_mm_max_pd(value, _mm_setzero_pd()));
#else
    return (double2){sqrt(greater(value[0], 0)), sqrt(greater(value[1], 0))};
#endif
}

static inline double2_vec double2_vec_both(col_vec a) {
    return (double2_vec){{a.x, a.x}, {a.y, a.y}, {a.z, a.z}};
}

static inline double2_vec double2_vec_of(const col_vec *first, const col_vec *second) {
    return (double2_vec){{first->x, second->x}, {first->y, second->y}, {first->z, second->z}};
}

static inline double2_vec double2_vec_swap(double2_vec a) {
    return (double2_vec){double2_swap(a.x), double2_swap(a.y), double2_swap(a.z)};
}

static inline double2_vec double2_vec_add(double2_vec a, double2_vec b) {
    return (double2_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline double2_vec double2_vec_sub(double2_vec a, double2_vec b) {
    return (double2_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double2_vec double2_vec_scale(double2_vec a, double2 factor) {
    return (double2_vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline double2 double2_vec_dot(double2_vec a, double2_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline col_vec double2_vec_lane(double2_vec a, int lane) {
    return vec(a.x[lane], a.y[lane], a.z[lane]);
}

#endif
