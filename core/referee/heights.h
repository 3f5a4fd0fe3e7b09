/* Follows a path's heights in order, so that footing helps only the part of it that comes after. */
#ifndef CORE_REFEREE_HEIGHTS_H
#define CORE_REFEREE_HEIGHTS_H

#include "core/referee/platform.h"

/* What stays the same along one claim. */
typedef struct terrain {
    const walker *mover;
    const mover_state *state;
    const ride *taken;
    col_vec end; /* the ground under this point is known already */
    ground under_end;
} terrain;

typedef struct ascent {
    arcs jumps;
    double ceiling; /* the highest that the air rule has allowed, from the last move on */
    /* Footing at the latest point. It may go on almost to the next, so that far is not counted. */
    arc latest;
    bool has_latest;
} ascent;

ascent ascent_begin(const terrain *land);

/* No point of a path may be higher. */
double ascent_limit(const ascent *climb, const terrain *land);

/*
 * Goes along a straight leg that takes at least `seconds`, looking for footing on the way. Returns
 * the share of it that keeps within the limit.
 */
double ascent_follow(ascent *climb, const terrain *land, col_vec from, col_vec to, double seconds);

/* The same for a leg that is within the limit, looking only at its end. */
void ascent_step(ascent *climb, const terrain *land, col_vec to, double seconds);

/* The air rule's ceiling at the end of the path. */
double ascent_finish(ascent *climb, const terrain *land);

ground terrain_ground(const terrain *land, col_vec position);

#endif
