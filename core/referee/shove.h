/* A door, a piston or a lift that runs into a mover pushes it along. */
#ifndef CORE_REFEREE_SHOVE_H
#define CORE_REFEREE_SHOVE_H

#include "core/referee/move.h"

typedef struct shove {
    const body *pusher; /* NULL if there is none */
    col_vec shift;
    bool passed_through; /* it is now wholly on the other side of where the mover was left */
} shove;

/*
 * The longest push since the mover's last move, for one that has been carried to `place` meanwhile.
 * `carrier` is left out, and may be NULL.
 */
shove shove_since_last_move(const move *next, col_vec place, const body *carrier);

/*
 * Where a `one_way` carrier that has gone from one pose to another leaves the mover, as a shift.
 * The mover does not turn with it, and must not come to lie so deep that it would pass through.
 */
col_vec one_way_carry(const move *next, const col_pose *from, const col_pose *to);

/* Whether a body that is near a mover, and blocks it, has moved after the time `since`. */
bool shove_is_possible(const col_world *world, const body *mover, double since);

#endif
