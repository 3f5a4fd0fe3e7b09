/* What a beam with a radius strikes, when all that it strikes must be in view of its centre. */
#ifndef CORE_REFEREE_SHOTS_THICK_SHOT_H
#define CORE_REFEREE_SHOTS_THICK_SHOT_H

#include "core/world/rays.h"

/*
 * A body that stays hidden is not struck. If that is the target, or there is no target, the shot
 * hits what is in the way; it passes any other.
 */
col_ray_hit thick_shot_first(view *through, const beam *cast);

/* The list begins with `first`. A body that has been pierced hides nothing from then on. */
void thick_shot_all(view *through, const beam *cast, const col_ray_hit *first, col_ray_hits *hits);

#endif
