/* Where a circle or capsule comes nearest to another figure, whose core its own does not meet. */
#ifndef CORE_PLANAR_NEAREST_H
#define CORE_PLANAR_NEAREST_H

#include "core/planar/figure.h"

typedef struct nearness {
    double gap;          /* between the outlines. Its sign is exact */
    col_vec point;       /* a point of both, unless the gap is positive */
    col_vec first, last; /* if they only touch: the ends of what they share, which may be equal */
} nearness;

/* Gaps within `blur` of zero count as touching. */
nearness find_nearness(const figure *round, const figure *other, double blur);

#endif
