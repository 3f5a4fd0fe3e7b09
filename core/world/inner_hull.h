/*
 * A mover's hull with its faces moved inward. Sweeping the whole hull with a negative radius is no
 * substitute: it costs twenty times the work, and lets a sharp corner catch in a seam.
 */
#ifndef CORE_WORLD_INNER_HULL_H
#define CORE_WORLD_INNER_HULL_H

#include "core/world/definition.h"

/* A mover's skin, as a share of its thickness: too small to notice, yet far above rounding. */
#define SKIN 1e-4

/* A shape is shrunk by at most this share of its thickness, so that nothing passes its centre. */
#define MOST_SHRINKAGE 0.9

/* Ground is looked for with a shape shrunk this much more, which clears walls at the limit. */
#define CLEAR_OF_WALLS 1.05

/*
 * Sets a mover's `inner_radius`. For a solid hull it also sets `skinned_hull`, and `inner_hull` if
 * its points are few.
 */
col_status inner_hulls_create(definition *defined, col_work *work);
/* Takes the same from `other`, if that is a mover for which they are the same. It may be NULL. */
bool inner_hulls_copy(definition *defined, const definition *other);

#endif
