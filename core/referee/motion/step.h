/* Climbing whatever is no higher than `step_height` and leaves the mover room. */
#ifndef CORE_REFEREE_MOTION_STEP_H
#define CORE_REFEREE_MOTION_STEP_H

#include "core/referee/motion/ground_state.h"

/* The height of the highest ground that it can step onto. */
double step_limit(const traveller *mover, const ground_state *stands);

/* Up, across by some of the level `motion`, and down. If that is no step, nothing changes. */
bool step_up(traveller *mover, ground_state *stands, col_vec motion);

#endif
