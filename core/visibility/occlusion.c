/*
 * Looks at a patch of the box, and takes away the shadow of whatever is in the way, until a line is
 * clear or no patch is left.
 */
#include "core/visibility/occlusion.h"

#include "core/visibility/shadow.h"

/*
 * The allowance counts lines, and not nodes of trees. So an answer depends neither on how the trees
 * are built nor on the bodies in them that hide nothing.
 */
enum { MOST_LINES = 8192 };

enum { WORK_PER_SHADOW = 12 };

/* However small a box is, the tolerances stay clear of rounding. */
#define LEAST_GRAIN_BANDS (4 * FINER_NEAR_THE_EYE)

static bool some_patch_is_in_sight(const sight_query *look, patch_list *patches) {
    for (int lines = 0; patches->count > 0; lines++) {
        blocker found;
        if (lines == MOST_LINES ||
            !blocker_find(look, patch_aim(&patches->items[patches->count - 1]), &found)) {
            return true;
        }
        view_spend(look->through, WORK_PER_SHADOW);
        if (!faceted_shadow_subtract(&found, patches)) {
            convex_shadow_subtract(look->through, &found, patches);
        }
    }
    return false;
}

double grain_of(const bounds *box, col_vec eye) {
    bounds relative = {vec_sub(box->min, eye), vec_sub(box->max, eye)};
    double least = LEAST_GRAIN_BANDS * touching_band(bounds_magnitude(&relative));
    return greater(GRAIN_SHARE * vec_distance(box->min, box->max), least);
}

bool box_is_in_sight(view *occluders, col_vec eye, const bounds *box, patch_list *patches) {
    bounds relative = {vec_sub(box->min, eye), vec_sub(box->max, eye)};
    if (vec_magnitude(bounds_nearest(&relative, vec_all(0))) <= TOUCHING_BAND) {
        return true;
    }
    sight_query look = {occluders, eye, grain_of(box, eye)};
    patches->count = 0;
    patches_add_near_faces(patches, &relative, occluders->world->options.dimensions == 2);
    bool is_in_sight = some_patch_is_in_sight(&look, patches);
    if (patches->lacks_memory) {
        view_fail(occluders, COL_NO_MEMORY);
    }
    return is_in_sight;
}
