/* The common region of two straight-edged figures, with every side decided exactly. */
#ifndef CORE_PLANAR_STRAIGHT_H
#define CORE_PLANAR_STRAIGHT_H

#include "core/planar/figure.h"

/* Radii are ignored. It replaces what `region` holds, and gives false if memory runs out. */
bool straight_region(const figure *a, const figure *b, col_region *region);

#endif
