/* A polygon that is not convex, as convex pieces under a tree. */
#ifndef CORE_SHAPE_CONCAVE_POLYGON_H
#define CORE_SHAPE_CONCAVE_POLYGON_H

#include "collide.h"

/* For valid points. COL_CONCAVE if the outline crosses itself. */
col_status concave_polygon_create(const col_vec *outline, size_t count, col_work *work,
                                  col_shape *shape);

#endif
