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
 * Where a mover at `place` is, once each `one_way` body that has come up into it since its last
 * move has lifted it. It cannot be left sunk in one, as that would let it pass through.
 */
col_vec shove_onto_one_way(const move *next, col_vec place);

/* Whether a body that is near a mover, and blocks it, has moved after the time `since`. */
bool shove_is_possible(const col_world *world, const body *mover, double since);

#endif
