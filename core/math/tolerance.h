/* The tolerances that the geometry shares, each with its reason. */
#ifndef CORE_MATH_TOLERANCE_H
#define CORE_MATH_TOLERANCE_H

#include <float.h>

/* Shapes this near count as touching. It is the one absolute length, and the manual states it. */
#define TOUCHING_BAND 1e-9

/* Times this close are the same, as Unix time in a double is no finer than a quarter of it. */
#define TIME_MARGIN 1e-6

/* Placing a point costs a few roundings of its coordinates, which far out exceed the band. */
#define PLACEMENT_ROUNDING (4 * DBL_EPSILON)

/* Directions within this angle are parallel, and a shape this thin for its size is flat. */
#define PARALLEL 1e-12

/* Searches stop at this share of the shapes' size: the noise in a support point's height. */
#define CONVERGED 4e-15

/* Added to relative tolerances, so that the fourth power of a length cannot underflow. */
#define NEGLIGIBLE_LENGTH 1e-25

/*
 * Below this squared sine, a cross product has lost two digits to cancellation. Closed forms then
 * leave the pair to the general path, which works such products out exactly.
 */
#define WELL_CONDITIONED 1e-4

/*
 * This many bands from a surface, rounding can turn neither a verdict nor, noticeably, a normal.
 * Closed forms answer only that clear of the cases that the touching rules decide.
 */
#define CLEAR_BANDS 1e3

/* Culling bounds grow by this many bands, so that touches, ties and rounding fall inside them. */
#define CULLING_BANDS 8

/* Two distances that differ by this share of the coordinates are a tie, to be settled by name. */
#define TIE (16 * DBL_EPSILON)

/* Bodies this near to equally far tie too: a large body's distance is rounded at its own size. */
#define BODY_TIE (TOUCHING_BAND / 10)

/* The touching band among coordinates of up to `magnitude`. */
static inline double touching_band(double magnitude) {
    double rounding = PLACEMENT_ROUNDING * magnitude;
    return rounding > TOUCHING_BAND ? rounding : TOUCHING_BAND;
}

#endif
