/* What other bodies do to a mover before the server's own move: push it, lift it, and let it go. */
#ifndef CORE_REFEREE_MOTION_RELEASE_H
#define CORE_REFEREE_MOTION_RELEASE_H

#include "core/referee/ride.h"

/*
 * Takes the mover out of what it is in, on the side that it came from. `motion` is in the world's
 * frame, so the part of it that this has done already is not in what is returned.
 */
col_vec release_mover(move *next, const ride *taken, traveller *mover, col_vec motion);

#endif
