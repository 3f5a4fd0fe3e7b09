/* Sine, cosine and arc tangent by their Taylor series, on a reduced argument. */
#include "core/math/trigonometry.h"

#include "core/math/exact.h"

#include <math.h>

#define HALF_PI (PI / 2)
#define HALF_PI_REMAINDER 6.123233995736766e-17 /* what the double above leaves out */

enum { SINE_TERMS = 9, ARC_TANGENT_TERMS = 12 };

/* Both series, nested from their last terms, for an angle within pi/4 of zero. */
static sine_cosine near_zero(double angle) {
    double squared = angle * angle;
    double sine = 1;
    double cosine = 1;
    for (int term = SINE_TERMS; term > 0; term--) {
        sine = 1 - sine * (squared / (2 * term * (2 * term + 1)));
        cosine = 1 - cosine * (squared / (2 * term * (2 * term - 1)));
    }
    return (sine_cosine){angle * sine, cosine};
}

sine_cosine sine_cosine_of(double angle) {
    double quarters = floor(angle / HALF_PI + 0.5);
    double_pair whole = exact_product(quarters, HALF_PI);
    sine_cosine rest = near_zero(angle - whole.high - whole.low - quarters * HALF_PI_REMAINDER);
    double quadrant = quarters - 4 * floor(quarters / 4);
    if (quadrant == 1) {
        return (sine_cosine){rest.cosine, -rest.sine};
    }
    if (quadrant == 2) {
        return (sine_cosine){-rest.sine, -rest.cosine};
    }
    return quadrant == 3 ? (sine_cosine){-rest.cosine, rest.sine} : rest;
}

static double tangent_of_half(double tangent) {
    return tangent / (1 + sqrt(1 + tangent * tangent));
}

/* For a tangent from 0 to 1. Halving the angle twice makes the series short. */
static double within_an_octant(double tangent) {
    double quarter = tangent_of_half(tangent_of_half(tangent));
    double sum = 0;
    for (int term = ARC_TANGENT_TERMS; term >= 0; term--) {
        sum = 1.0 / (2 * term + 1) - sum * (quarter * quarter);
    }
    return 4 * quarter * sum;
}

double arc_tangent(double y, double x) {
    double rise = fabs(y);
    double run = fabs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle =
        rise <= run ? within_an_octant(rise / run) : HALF_PI - within_an_octant(run / rise);
    return copysign(x < 0 ? PI - angle : angle, y);
}
