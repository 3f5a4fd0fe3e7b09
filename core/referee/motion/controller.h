/* The server's own movement under gravity: along walls, up and down steps and slopes. */
#ifndef CORE_REFEREE_MOTION_CONTROLLER_H
#define CORE_REFEREE_MOTION_CONTROLLER_H

#include "core/referee/geometry/fall.h"

/* Goes by as much of `motion` as the world allows. Returns what it rests on, if that is known. */
landing controller_move(traveller *mover, col_vec motion);

#endif
