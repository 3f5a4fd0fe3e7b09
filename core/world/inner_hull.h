/*
 * A mover's hull with its faces moved inward. Sweeping the whole hull with a negative radius does
 * the same job, but needs a depth for each triangle that it touches, at twenty times the work.
 */
#ifndef CORE_WORLD_INNER_HULL_H
#define CORE_WORLD_INNER_HULL_H

#include "core/world/definition.h"

/* A shape is shrunk by at most this share of its thickness, so that nothing passes its centre. */
#define MOST_SHRINKAGE 0.9

/* Ground is looked for with a shape shrunk this much more, which clears walls at the limit. */
#define CLEAR_OF_WALLS 1.05

/* Sets a mover's `inner_hull` and `inner_margin`, if its shape is a solid 3D hull of few points. */
col_status inner_hull_create(definition *defined);

#endif
