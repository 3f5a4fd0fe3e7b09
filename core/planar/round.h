/* The common region of a circle or capsule and any other figure. */
#ifndef CORE_PLANAR_ROUND_H
#define CORE_PLANAR_ROUND_H

#include "core/planar/figure.h"

/* `round` has the greater radius. It replaces what `region` holds; false if memory runs out. */
bool round_region(const figure *round, const figure *other, col_region *region);

#endif
