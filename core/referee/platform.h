/* Movers on bodies that move. */
#ifndef CORE_REFEREE_PLATFORM_H
#define CORE_REFEREE_PLATFORM_H

#include "core/referee/ground.h"
#include "core/referee/mover_state.h"

/* What has moved a mover since its last move, other than itself. */
typedef struct ride {
    double seconds;     /* on its client's clock */
    bool supported;     /* the ground that was under it is still there */
    col_vec carry;      /* of that ground, at the mover's place */
    col_vec velocity;   /* that a jump since then could have started with */
    double crest;       /* the most that the ground rose on the way, if it slowed; otherwise 0 */
    col_vec shove;      /* by a body that ran into the mover */
    bool starts_shoved; /* the path begins where the shove ends */
} ride;

/* `state` is a copy. If the game has just placed the mover, it gains the ground that was there. */
ride ride_since_last_move(const walker *mover, mover_state *state, col_vec position);

/* The way by which a point fixed to a body came to `position`. None across a teleport. */
col_vec carried_between(const body *moved, double earlier, double at, col_vec position);

/* Credits the ride, or the drift from an earlier one, or the ride on ground newly reached. */
void ride_credit(const walker *mover, const mover_state *state, const ride *taken, col_vec end,
                 const ground *under_end, allowance *funds);

/* The start of a path: the mover's place, carried until something that stands still stops it. */
col_vec ride_start(const walker *mover, const mover_state *state, const ride *taken,
                   col_vec position);

/* The velocity of the ground at `position`. */
col_vec ground_velocity(const walker *mover, const mover_state *state, const ride *taken,
                        const ground *under, col_vec position);

/* Notes the ground under the end of a move, for the next. */
void ride_settle(col_world *world, const walker *mover, mover_state *state, const ride *taken,
                 col_vec end, const ground *under);

#endif
