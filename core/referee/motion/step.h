/* Climbing whatever is no higher than `step_height` and leaves the mover room. */
#ifndef CORE_REFEREE_MOTION_STEP_H
#define CORE_REFEREE_MOTION_STEP_H

#include "core/referee/motion/ground_state.h"

/* Up, across by some of the level `motion`, and down. If that is no step, nothing changes. */
bool step_up(traveller *mover, ground_state *stands, col_vec motion);

#endif
