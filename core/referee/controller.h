/* The server's own movement: along walls, up and down steps and slopes. */
#ifndef CORE_REFEREE_CONTROLLER_H
#define CORE_REFEREE_CONTROLLER_H

#include "core/referee/moving.h"

/* Extends `taken` by as much of `motion` as the world allows. `contacts` may be NULL. */
void controller_move(const walker *mover, col_vec motion, path *taken, col_touches *contacts);

#endif
