/* Finds the walls that a mover may jump from or slide down. */
#ifndef CORE_REFEREE_GEOMETRY_WALLS_H
#define CORE_REFEREE_GEOMETRY_WALLS_H

#include "core/referee/geometry/character.h"

/* The gap to the nearest wall or steep ground; INFINITY if there is none `within` that. */
double wall_gap(const character *self, col_vec position, double within);

#endif
