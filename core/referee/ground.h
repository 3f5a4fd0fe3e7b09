/* Finds what a mover could stand on. */
#ifndef CORE_REFEREE_GROUND_H
#define CORE_REFEREE_GROUND_H

#include "core/referee/walker.h"

/* Gaps are how far the mover would have to drop; INFINITY where nothing was found. */
typedef struct ground {
    double gap; /* to walkable ground; a little below zero if the mover has sunk into it */
    col_touch touch;
    const body *platform;
    double steep_gap; /* to ground too steep to walk on, if that comes first */
} ground;

/* Looks under all of the shape, widened by the tolerance, as far down as a jump is high. */
ground ground_under(const walker *mover, col_vec position);

static inline bool ground_is_underfoot(const walker *mover, const ground *found) {
    return found->gap <= mover->rule.settings->tolerance + 2 * mover->skin;
}

static inline bool ground_is_steep(const walker *mover, const ground *found) {
    return found->steep_gap <= mover->rule.settings->tolerance + 2 * mover->skin;
}

bool slope_is_walkable(const walker *mover, col_vec normal);

/*
 * Whether the piece that was touched has a walkable face right beside that point, in the open as
 * seen from `eye`. An edge's own normal does not tell. If so, `normal` becomes the face's.
 */
bool touch_is_ledge(const walker *mover, col_touch *touch, col_vec piece_center, col_vec eye);

#endif
