/* Directions at right angles to a line of sight, in which to look past something. */
#ifndef CORE_REFEREE_SHOTS_SIDEWAYS_H
#define CORE_REFEREE_SHOTS_SIDEWAYS_H

#include "core/world/world.h"

enum { MAX_SIDEWAYS = 8 };

typedef struct sideways {
    col_vec directions[MAX_SIDEWAYS];
    size_t count;
} sideways;

/* Two in 2D. In 3D eight, beginning with the world's up, as most cover is upright or level. */
static inline sideways sideways_of(col_vec line, const col_world *world) {
    if (world->options.dimensions == 2) {
        return (sideways){{vec_right(line), vec_negate(vec_right(line))}, 2};
    }
    col_vec up = vec_across(world->up, line);
    up = vec_unit(vec_square(up) > WELL_CONDITIONED ? up : vec_perpendicular(line));
    col_vec right = vec_cross(line, up);
    sideways around = {{up, right, vec_unit(vec_add(up, right)), vec_unit(vec_sub(up, right))},
                       MAX_SIDEWAYS};
    for (size_t i = 0; i < MAX_SIDEWAYS / 2; i++) {
        around.directions[i + MAX_SIDEWAYS / 2] = vec_negate(around.directions[i]);
    }
    return around;
}

#endif
