/* Error-free sums and products (Knuth's and Dekker's), and the determinants built on them. */
#include "core/math/exact.h"

/* Multiplying by 2^27 + 1 splits a double into halves whose products are exact. */
#define SPLITTER 134217729.0

/* A plain 2 x 2 determinant of differences errs by less than this share of its two products. */
#define DETERMINANT_ERROR (2 * DBL_EPSILON)

enum { DETERMINANT_TERMS = 16 };

/* A number as a sum of doubles that share no bits, least first. */
typedef struct expansion {
    double terms[DETERMINANT_TERMS];
    int count;
} expansion;

static double_pair exact_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return (double_pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

static double_pair split(double value) {
    double scaled = SPLITTER * value;
    double high = scaled - (scaled - value);
    return (double_pair){high, value - high};
}

double_pair exact_product(double a, double b) {
    double product = a * b;
    double_pair x = split(a);
    double_pair y = split(b);
    double error = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return (double_pair){product, error};
}

static void expansion_add(expansion *total, double value) {
    int kept = 0;
    for (int i = 0; i < total->count; i++) {
        double_pair sum = exact_sum(value, total->terms[i]);
        value = sum.high;
        if (sum.low != 0) {
            total->terms[kept++] = sum.low;
        }
    }
    if (value != 0) {
        total->terms[kept++] = value;
    }
    total->count = kept;
}

static void expansion_add_product(expansion *total, double_pair a, double_pair b) {
    const double_pair products[] = {exact_product(a.high, b.high), exact_product(a.high, b.low),
                                    exact_product(a.low, b.high), exact_product(a.low, b.low)};
    for (int i = 0; i < 4; i++) {
        expansion_add(total, products[i].low);
        expansion_add(total, products[i].high);
    }
}

double exact_cross_2d(col_vec a_start, col_vec a_end, col_vec b_start, col_vec b_end) {
    double left = (a_end.x - a_start.x) * (b_end.y - b_start.y);
    double right = (a_end.y - a_start.y) * (b_end.x - b_start.x);
    if (fabs(left - right) > DETERMINANT_ERROR / WELL_CONDITIONED * (fabs(left) + fabs(right))) {
        return left - right;
    }
    expansion total = {.count = 0};
    expansion_add_product(&total, exact_sum(a_end.x, -a_start.x), exact_sum(b_end.y, -b_start.y));
    expansion_add_product(&total, exact_sum(a_start.y, -a_end.y), exact_sum(b_end.x, -b_start.x));
    double value = 0;
    for (int i = 0; i < total.count; i++) {
        value += total.terms[i];
    }
    return value;
}

/* a * b - c * d, as if worked in twice the precision. */
static double precise_determinant(double_pair a, double_pair b, double_pair c, double_pair d) {
    double_pair left = exact_product(a.high, b.high);
    double_pair right = exact_product(c.high, d.high);
    double left_rest = left.low + (a.high * b.low + a.low * b.high);
    double right_rest = right.low + (c.high * d.low + c.low * d.high);
    return (left.high - right.high) + (left_rest - right_rest);
}

col_vec sliver_normal(col_vec a, col_vec b, col_vec c) {
    const double_pair u[] = {exact_sum(b.x, -a.x), exact_sum(b.y, -a.y), exact_sum(b.z, -a.z)};
    const double_pair v[] = {exact_sum(c.x, -a.x), exact_sum(c.y, -a.y), exact_sum(c.z, -a.z)};
    return vec(precise_determinant(u[1], v[2], u[2], v[1]),
               precise_determinant(u[2], v[0], u[0], v[2]),
               precise_determinant(u[0], v[1], u[1], v[0]));
}
