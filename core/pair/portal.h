/* A quicker search than the general one, for a 3D hull and a shape without a radius. */
#ifndef CORE_PAIR_PORTAL_H
#define CORE_PAIR_PORTAL_H

#include "core/pair/pair.h"

/* Both decline other pairs, and whatever is not clear of touching and of the faces' edges. */
relation collide_by_portal(convex_pair *pair);
outcome sweep_by_portal(convex_pair *pair, col_vec motion, double limit, passage *result);

#endif
