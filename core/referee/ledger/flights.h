/*
 * The ways in which a mover may have stayed up by its abilities. A client never says when it
 * jumped, so each way that explains its path is kept, with what it has used. Jumps come back with
 * the arcs of new footing, and never to a flight that has spent them.
 */
#ifndef CORE_REFEREE_LEDGER_FLIGHTS_H
#define CORE_REFEREE_LEDGER_FLIGHTS_H

#include "core/referee/ledger/arcs.h"

enum { MAX_FLIGHTS = 10 };

typedef struct flight {
    arc jump;
    /* If it slides down a wall, the time from which its apex has yet to sink; or INFINITY. */
    double slides_from;
    uint32_t air_jumps, wall_jumps; /* used since its footing */
    bool climbed;                   /* that footing, or one of those jumps, was in a `climb` zone */
} flight;

/* None of them outdoes another. */
typedef struct flights {
    int count;
    double reach; /* the most that they allow, with their air jumps, from the last move's end on */
    flight items[MAX_FLIGHTS];
} flights;

static inline flight flight_on(const arc *jump) {
    return (flight){.jump = *jump, .slides_from = INFINITY};
}

static inline bool flight_slides(const flight *way) {
    return way->slides_from < INFINITY;
}

static inline uint32_t jumps_left(uint32_t allowed, uint32_t used) {
    return allowed > used ? allowed - used : 0;
}

/* The same flight, gone on along another arc. */
flight flight_along(const flight *way, arc next);

void flights_add(flights *ways, const rules *rule, flight added);

double flights_ceiling(const flights *ways, const rules *rule);

/* The mover has crossed a distance that takes at least `seconds`. */
void flights_advance(flights *ways, double seconds);

/* Drops those that do not allow this height, and works out `reach` anew. */
void flights_keep_above(flights *ways, const rules *rule, double height);

#endif
