/* Finds the points that lie well inside a 3D hull, and so are the farthest in no direction. */
#ifndef CORE_SHAPE_INNER_POINTS_H
#define CORE_SHAPE_INNER_POINTS_H

#include "core/shape/hull.h"

/*
 * Moves the other points to the front of `points`, in order, and returns how many they are. The
 * hull then serves only as that list. It takes at most about 600 dot products for each point.
 */
size_t hull_gather_outer_points(col_hull *hull);

#endif
