/* Exact convex outlines in the 2D plane. */
#ifndef CORE_SHAPE_POLYGON_H
#define CORE_SHAPE_POLYGON_H

#include "collide.h"

/*
 * Writes the corners of the points' convex hull, counter-clockwise with none repeated or
 * collinear, and returns how many. It reorders `points`; `corners` has room for count + 1.
 */
size_t polygon_corners(col_vec *points, size_t count, col_vec *corners);

#endif
