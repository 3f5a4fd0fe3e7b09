/* When a sphere on a parabola first strikes one convex piece. */
#ifndef CORE_TRAJECTORY_IMPACT_H
#define CORE_TRAJECTORY_IMPACT_H

#include "core/pair/pair.h"
#include "core/trajectory/parabola.h"

typedef struct impact {
    /* Orders impacts: when it is sure to be more than a graze, or minus an overlap's depth. */
    double rank;
    double time;
    col_vec position; /* of the centre: not in the piece, and on the side that it came from */
    col_touch touch;
    col_vec lift; /* set even if there is no impact: what undoes the drift of a slide */
} impact;

static inline bool impact_starts_inside(const impact *found) {
    return found->rank < 0;
}

/* The touching band for a flight of this length, which is rounded in time as well as in space. */
static inline double flight_band(double length) {
    return touching_band(4 * length);
}

/*
 * The pair's a is the sphere, at the path's origin. False if there is no impact of a rank within
 * `limit`; nothing else depends on the limit. It leaves `touch.piece` to the caller.
 */
bool pair_impact(convex_pair *pair, const parabola *path, double limit, impact *found);

#endif
