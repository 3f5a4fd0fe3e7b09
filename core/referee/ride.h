/* Movers on bodies that move. */
#ifndef CORE_REFEREE_RIDE_H
#define CORE_REFEREE_RIDE_H

#include "core/referee/shove.h"

/* What the ground under a mover has done since its last move. */
typedef struct ride {
    double seconds;       /* on its client's clock */
    bool supported;       /* that ground is still there */
    col_vec carry;        /* at the mover's place */
    double crest;         /* the most that the ground rose on the way, if it slowed; otherwise 0 */
    col_vec ladder_carry; /* the same as `carry`, for the `climb` zone that it was in */
} ride;

/* If the game has just placed the mover, this finds its ground. Call it before any gathering. */
ride ride_since_last_move(move *next);

/* Adds what its `climb` zone has done, which only a claim can use. Call it before gathering too. */
void ride_add_ladder(move *next, ride *taken);

/* Tells the air rule of that ground, as it has moved. */
void ride_resume(const move *next, const ride *taken, altitude *air);

/* Credits what carried, threw or pushed the mover on its way to `end`, and returns that. */
col_vec ride_credit(move *next, const ride *taken, const shove *pushed, col_vec end,
                    const footing *under_end);

/* The mover's place, moved by `carry` until something that stands still stops it. */
col_vec ride_start(const move *next, col_vec carry);

/* The velocity of the ground at `position`. */
col_vec ground_velocity(const move *next, const ride *taken, const footing *under,
                        col_vec position);

/* Notes the ground under the end of a move, for the next. */
void ride_settle(move *next, const ride *taken, col_vec end, const footing *under);

#endif
