/* Begins a polytope within a 3D hull, for more of the hull's points to be added to. */
#ifndef CORE_SHAPE_HULL_POLYTOPE_H
#define CORE_SHAPE_HULL_POLYTOPE_H

#include "core/math/polytope.h"
#include "core/shape/hull.h"

/* Relative to the centre. Gives the numbers of its four points, or false if the hull is too thin.
 */
bool hull_start_polytope(const col_hull *hull, polytope *shape, size_t *corners);

#endif
