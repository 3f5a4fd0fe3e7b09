/*
 * The point nearest to a target that lies on the open side of a few planes. Sliding, coming out of
 * an overlap and finding which way a wedge lets things fall are all this one problem.
 */
#ifndef CORE_REFEREE_GEOMETRY_PLANES_H
#define CORE_REFEREE_GEOMETRY_PLANES_H

#include "core/math/vec.h"

enum { MAX_PLANES = 8 };

/* Open where normal . x >= offset. */
typedef struct plane {
    col_vec normal; /* unit */
    double offset;
} plane;

/* Start with a count of zero. */
typedef struct planes {
    int count;
    plane items[MAX_PLANES];
} planes;

/* Of two parallel planes the stricter stays. When there is no room, the oldest goes. */
void planes_add(planes *limits, col_vec normal, double offset);

/* False if no point is on the open side of them all. */
bool planes_solve(const planes *limits, col_vec target, col_vec *nearest);

#endif
