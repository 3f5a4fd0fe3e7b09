/* Finds a way between two samples of a mover's path when the straight line is blocked. */
#ifndef CORE_REFEREE_ROUTE_H
#define CORE_REFEREE_ROUTE_H

#include "core/referee/heights.h"

enum { MAX_ROUTE_POINTS = 24 };

typedef struct route {
    col_vec points[MAX_ROUTE_POINTS];
    size_t count;
} route;

/* What a path has used and gained so far. */
typedef struct progress {
    allowance funds;
    ascent climb;
} progress;

typedef struct blocked_leg {
    col_vec from, to;
    double seconds; /* that it takes at least */
    bump obstacle;
} blocked_leg;

/* The cheapest legal way found. If there is one, it pays for the detour and gains its footing. */
bool route_find(const terrain *land, const blocked_leg *leg, progress *made, route *found);

/* Extends a route to `target`, sliding along what is in the way and aiming again. */
bool route_advance(const walker *mover, route *way, col_vec target);

/* Extends it straight toward `target`, as far as it can go. */
bump route_extend(const walker *mover, route *way, col_vec target);

/* Shortens a route by dropping and cutting its corners. */
void route_tighten(const walker *mover, route *way);

#endif
