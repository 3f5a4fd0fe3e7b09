/* Whether any line from an eye to a box is clear. */
#ifndef CORE_VISIBILITY_OCCLUSION_H
#define CORE_VISIBILITY_OCCLUSION_H

#include "core/visibility/patches.h"
#include "core/world/view.h"

/* The unit of the tolerances; see blocker.h. */
double grain_of(const bounds *box, col_vec eye);

/*
 * For an eye that is inside nothing. Also true if it is too much work to tell. `patches` is only
 * room, to be kept between calls.
 */
bool box_is_in_sight(view *occluders, col_vec eye, const bounds *box, patch_list *patches);

#endif
