/* Short rays among the surroundings. */
#ifndef CORE_REFEREE_GEOMETRY_LOOK_H
#define CORE_REFEREE_GEOMETRY_LOOK_H

#include "core/referee/geometry/character.h"

/* Where a line first meets an obstacle. Of those met at once, the one that precedes. */
typedef struct sight {
    bool hit;
    bool inside; /* the line starts in it */
    col_vec point, normal;
} sight;

/* It does not see what the character is passing through at `position`. */
sight character_look(const character *self, col_vec position, col_vec from, col_vec to);

#endif
