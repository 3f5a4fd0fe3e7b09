/* A door or a piston that runs into a mover pushes it along. */
#ifndef CORE_REFEREE_SHOVE_H
#define CORE_REFEREE_SHOVE_H

#include "core/referee/platform.h"

/* How far the mover has been pushed since its last move, beyond its ride, on its way to `end`. */
col_vec shove_since_last_move(const walker *mover, const mover_state *state, const ride *taken,
                              col_vec position, col_vec end);

#endif
