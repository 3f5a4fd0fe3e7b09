/* Short rays among the surroundings. */
#ifndef CORE_REFEREE_GEOMETRY_LOOK_H
#define CORE_REFEREE_GEOMETRY_LOOK_H

#include "core/referee/geometry/surroundings.h"

/* Where a line first meets an obstacle. Of those met at once, the one that precedes. */
typedef struct sight {
    bool hit;
    bool inside; /* the line starts in it */
    col_vec point, normal;
} sight;

sight surroundings_look(surroundings *near, col_vec from, col_vec to);

#endif
