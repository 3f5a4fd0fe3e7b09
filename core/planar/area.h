/* The area that two bounded figures share, arcs included. */
#ifndef CORE_PLANAR_AREA_H
#define CORE_PLANAR_AREA_H

#include "core/planar/stretches.h"

/* `split` is the outline of `other`, split by `round`. It is left in another order. */
double shared_area(const figure *round, const figure *other, stretches *split);

#endif
