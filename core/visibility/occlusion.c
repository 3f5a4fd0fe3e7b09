/*
 * Looks at a patch of the box, and takes away the shadow of whatever is in the way, until a line is
 * clear or no patch is left.
 */
#include "core/visibility/occlusion.h"

#include "core/visibility/shadow.h"

/*
 * The allowance counts lines and patches, and not nodes of trees. So an answer depends neither on
 * how the trees are built nor on the bodies in them that hide nothing.
 */
enum { COST_OF_A_LINE = 32, COST_OF_A_PATCH = 1, ALLOWANCE = 4096 * COST_OF_A_LINE };

enum { WORK_PER_SHADOW = 8, WORK_PER_PATCH = 2 };

/* However small a box is, the tolerances stay clear of rounding. */
#define LEAST_GRAIN_BANDS 4

static bool some_patch_is_in_sight(const gaze *look, patch_list *patches) {
    int64_t allowance = ALLOWANCE;
    while (patches->count > 0) {
        blocker found;
        allowance -= COST_OF_A_LINE + COST_OF_A_PATCH * (int64_t)patches->count;
        if (allowance < 0 ||
            !blocker_find(look, patch_aim(&patches->items[patches->count - 1]), &found)) {
            return true;
        }
        view_spend(look->through, WORK_PER_SHADOW + WORK_PER_PATCH * (int64_t)patches->count);
        if (found.is_pierced) {
            triangle_shadow_subtract(look, &found.piece, patches);
        } else {
            convex_shadow_subtract(look, &found.piece, patches);
        }
    }
    return false;
}

/* Only what holds the eye can stop a line as short as this. */
static bool eye_is_buried(const gaze *look) {
    blocker found;
    return blocker_find(look, vec(look->grain, 0, 0), &found);
}

bool box_is_in_sight(view *hiders, col_vec eye, const bounds *box, patch_list *patches) {
    bounds relative = {vec_sub(box->min, eye), vec_sub(box->max, eye)};
    gaze look = {hiders, eye, LEAST_GRAIN_BANDS * touching_band(vec_magnitude(eye))};
    if (vec_magnitude(bounds_nearest(&relative, vec_all(0))) <= look.grain) {
        return !eye_is_buried(&look);
    }
    look.grain =
        greater(GRAIN_SHARE * vec_distance(box->min, box->max),
                greater(look.grain, LEAST_GRAIN_BANDS * touching_band(bounds_magnitude(box))));
    patches->count = 0;
    patches_add_near_faces(patches, &relative, hiders->world->options.dimensions == 2);
    bool is_in_sight = some_patch_is_in_sight(&look, patches);
    if (patches->lacks_memory) {
        view_fail(hiders, COL_NO_MEMORY);
    }
    return is_in_sight;
}
