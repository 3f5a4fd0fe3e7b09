/* Filling in a col_region. A function that gives false has run out of memory. */
#ifndef CORE_PLANAR_REGION_H
#define CORE_PLANAR_REGION_H

#include "collide.h"

/* Makes it empty, and keeps its list's memory. */
void region_clear(col_region *region);

bool region_add(col_region *region, col_vec point);

/* Makes it the hull of the points added: nothing, a point, a segment or a polygon. */
bool region_close(col_region *region);

#endif
