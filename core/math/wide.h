/* Numbers of as many bits as they need: sums and products of doubles, with nothing lost. */
#ifndef CORE_MATH_WIDE_H
#define CORE_MATH_WIDE_H

#include <stdint.h>

/* A coordinate spans at most 37 limbs, from 2^-1074 to 2^64. This holds a product of four. */
enum { WIDE_LIMBS = 152 };

/* sign * (the limbs, least first, as one whole number) * 2^(32 * scale) */
typedef struct wide {
    int sign;
    int scale;
    int count;
    uint32_t limbs[WIDE_LIMBS];
} wide;

/* `value` must be finite. */
wide wide_of(double value);
wide wide_difference(double a, double b);

wide wide_add(const wide *a, const wide *b);
wide wide_subtract(const wide *a, const wide *b);
wide wide_multiply(const wide *a, const wide *b);

/* a * b - c * d */
wide wide_determinant(const wide *a, const wide *b, const wide *c, const wide *d);

/* The double nearest to a / b, or either one if two are all but equally near. b is not 0. */
double wide_ratio(const wide *a, const wide *b);

#endif
