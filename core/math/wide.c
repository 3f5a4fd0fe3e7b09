/* Long addition and multiplication in base 2^32. */
#include "core/math/wide.h"

#include <math.h>
#include <string.h>

enum { LIMB_BITS = 32, FRACTION_BITS = 52, EXPONENT_MASK = 0x7ff, LEAST_SCALE = -34 };

/* A double's least bit, 2^-1074, lies this many bits into the limb at LEAST_SCALE. */
enum { LEAST_BIT = -1074 - LEAST_SCALE * LIMB_BITS };

#define LIMB_BASE 4294967296.0

/* Drops the zero limbs at both ends, which keeps everyday numbers two or three limbs long. */
static void trim(wide *number) {
    while (number->count > 0 && number->limbs[number->count - 1] == 0) {
        number->count--;
    }
    int zeros = 0;
    while (zeros < number->count && number->limbs[zeros] == 0) {
        zeros++;
    }
    number->count -= zeros;
    for (int i = 0; zeros > 0 && i < number->count; i++) {
        number->limbs[i] = number->limbs[i + zeros];
    }
    number->scale = number->count > 0 ? number->scale + zeros : 0;
    number->sign = number->count > 0 ? number->sign : 0;
}

wide wide_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t leading_one = UINT64_C(1) << FRACTION_BITS;
    int exponent = (int)(bits >> FRACTION_BITS) & EXPONENT_MASK;
    uint64_t digits = (bits & (leading_one - 1)) | (exponent > 0 ? leading_one : 0);
    int place = LEAST_BIT + (exponent > 0 ? exponent - 1 : 0);
    uint64_t upper = digits >> (LIMB_BITS - place % LIMB_BITS);
    wide number;
    number.sign = value < 0 ? -1 : 1;
    number.scale = LEAST_SCALE + place / LIMB_BITS;
    number.count = 3;
    number.limbs[0] = (uint32_t)(digits << (place % LIMB_BITS));
    number.limbs[1] = (uint32_t)upper;
    number.limbs[2] = (uint32_t)(upper >> LIMB_BITS);
    trim(&number);
    return number;
}

/* The limb that counts 2^(32 * scale). */
static int64_t limb_at(const wide *number, int scale) {
    int index = scale - number->scale;
    return index >= 0 && index < number->count ? number->limbs[index] : 0;
}

static int top_of(const wide *number) {
    return number->scale + number->count;
}

/* a + b * factor, for a factor of 1 or -1. */
static wide combine(const wide *a, const wide *b, int factor) {
    int bottom = a->scale < b->scale ? a->scale : b->scale;
    int top = top_of(a) > top_of(b) ? top_of(a) : top_of(b);
    int deciding = top - 1;
    while (deciding > bottom && limb_at(a, deciding) == limb_at(b, deciding)) {
        deciding--;
    }
    int sign_of_b = b->sign * factor;
    wide sum;
    sum.sign = a->sign != 0 && limb_at(a, deciding) >= limb_at(b, deciding) ? a->sign : sign_of_b;
    sum.scale = bottom;
    sum.count = top - bottom + 1;
    int64_t carry = 0;
    for (int i = 0; i < sum.count; i++) {
        carry += sum.sign * (a->sign * limb_at(a, bottom + i) + sign_of_b * limb_at(b, bottom + i));
        sum.limbs[i] = (uint32_t)carry;
        carry = (carry - sum.limbs[i]) / (INT64_C(1) << LIMB_BITS);
    }
    trim(&sum);
    return sum;
}

wide wide_add(const wide *a, const wide *b) {
    return combine(a, b, 1);
}

wide wide_subtract(const wide *a, const wide *b) {
    return combine(a, b, -1);
}

wide wide_difference(double a, double b) {
    wide first = wide_of(a);
    wide second = wide_of(b);
    return wide_subtract(&first, &second);
}

wide wide_multiply(const wide *a, const wide *b) {
    wide product;
    product.sign = a->sign * b->sign;
    product.scale = a->scale + b->scale;
    product.count = a->sign == 0 ? 0 : a->count + b->count;
    for (int i = 0; i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + (i > 0 ? product.limbs[i + j] : 0);
            product.limbs[i + j] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        product.limbs[i + b->count] = (uint32_t)carry;
    }
    trim(&product);
    return product;
}

wide wide_determinant(const wide *a, const wide *b, const wide *c, const wide *d) {
    wide left = wide_multiply(a, b);
    wide right = wide_multiply(c, d);
    return wide_subtract(&left, &right);
}

/* The number without its scale, from its first three limbs: these hold all that a double can. */
static double leading_digits(const wide *number) {
    double digits = 0;
    for (int scale = top_of(number) - 3; scale < top_of(number); scale++) {
        digits = digits / LIMB_BASE + (double)limb_at(number, scale);
    }
    return number->sign * digits;
}

static double rough_ratio(const wide *a, const wide *b) {
    return ldexp(leading_digits(a) / leading_digits(b), LIMB_BITS * (top_of(a) - top_of(b)));
}

double wide_ratio(const wide *a, const wide *b) {
    double rough = rough_ratio(a, b);
    if (!isfinite(rough)) {
        return rough;
    }
    wide guess = wide_of(rough);
    wide covered = wide_multiply(&guess, b);
    wide rest = wide_subtract(a, &covered);
    return rough + rough_ratio(&rest, b);
}
