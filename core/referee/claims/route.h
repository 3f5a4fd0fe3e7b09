/*
 * Looks for a way between two samples of a mover's path when the straight line is blocked. It only
 * proposes: the verifier says which ways are legal.
 */
#ifndef CORE_REFEREE_CLAIMS_ROUTE_H
#define CORE_REFEREE_CLAIMS_ROUTE_H

#include "core/referee/claims/verifier.h"

enum { MAX_ROUTE_POINTS = 24 };

typedef struct route {
    col_vec points[MAX_ROUTE_POINTS];
    size_t count;
} route;

typedef struct blocked_leg {
    col_vec from, to;
    double fraction; /* at which it is blocked */
    bool by_one_way;
} blocked_leg;

/* The cheapest legal way found. If there is one, `book` pays for the detour and gains its footing.
 */
bool route_find(const verifier *judge, const blocked_leg *leg, progress *book, route *found);

/* Extends a route to `target`, sliding along what is in the way and aiming again. */
bool route_advance(const character *mover, route *way, col_vec target);

/* Shortens a route by dropping and cutting its corners. */
void route_tighten(const character *mover, route *way);

#endif
