/* The same arithmetic for two shapes at once, a lane for each. */
#ifndef CORE_MATH_TWIN_H
#define CORE_MATH_TWIN_H

#include "core/math/vec.h"

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

typedef double twin __attribute__((vector_size(16)));

typedef struct twin_vec {
    twin x, y, z;
} twin_vec;

static inline twin twin_swap(twin value) {
    return (twin){value[1], value[0]};
}

static inline twin twin_abs(twin value) {
    typedef int64_t twin_bits __attribute__((vector_size(16)));
    return (twin)((twin_bits)value & INT64_MAX);
}

/* As clamp, in each lane. */
static inline twin twin_between(twin value, twin low, twin high) {
#if defined(__x86_64__)
    return _mm_min_pd(_mm_max_pd(value, low), high);
#else
    return (twin){clamp(value[0], low[0], high[0]), clamp(value[1], low[1], high[1])};
#endif
}

static inline twin twin_clamp(twin value, double low, double high) {
    return twin_between(value, (twin){low, low}, (twin){high, high});
}

static inline twin twin_within(twin value, twin limit) {
    return twin_between(value, -limit, limit);
}

static inline twin_vec twin_vec_both(col_vec a) {
    return (twin_vec){{a.x, a.x}, {a.y, a.y}, {a.z, a.z}};
}

static inline twin_vec twin_vec_of(const col_vec *first, const col_vec *second) {
    return (twin_vec){{first->x, second->x}, {first->y, second->y}, {first->z, second->z}};
}

static inline twin_vec twin_vec_swap(twin_vec a) {
    return (twin_vec){twin_swap(a.x), twin_swap(a.y), twin_swap(a.z)};
}

static inline twin_vec twin_vec_add(twin_vec a, twin_vec b) {
    return (twin_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline twin_vec twin_vec_sub(twin_vec a, twin_vec b) {
    return (twin_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline twin_vec twin_vec_scale(twin_vec a, twin factor) {
    return (twin_vec){a.x * factor, a.y * factor, a.z * factor};
}

static inline twin twin_vec_dot(twin_vec a, twin_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline col_vec twin_vec_lane(twin_vec a, int lane) {
    return vec(a.x[lane], a.y[lane], a.z[lane]);
}

#endif
