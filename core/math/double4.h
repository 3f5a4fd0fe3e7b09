/* The same arithmetic in four lanes. Passing one by value would need AVX, so pointers are used. */
#ifndef CORE_MATH_DOUBLE4_H
#define CORE_MATH_DOUBLE4_H

#include "core/math/vec.h"

typedef double double4 __attribute__((vector_size(32)));
typedef int64_t double4_bits __attribute__((vector_size(32)));

/* For reading and writing four doubles of an array, wherever it lies. */
typedef double double4_in_array __attribute__((vector_size(32), aligned(8), may_alias));

/* These two keep the greater or the lesser in each lane. */
static inline void double4_raise(double4 *value, const double4 *to) {
    double4_bits is_greater = *to > *value;
    *value = (double4)(((double4_bits)*to & is_greater) | ((double4_bits)*value & ~is_greater));
}

static inline void double4_lower(double4 *value, const double4 *to) {
    double4_bits is_less = *to < *value;
    *value = (double4)(((double4_bits)*to & is_less) | ((double4_bits)*value & ~is_less));
}

static inline double double4_least(const double4 *value) {
    return lesser(lesser((*value)[0], (*value)[1]), lesser((*value)[2], (*value)[3]));
}

#endif
