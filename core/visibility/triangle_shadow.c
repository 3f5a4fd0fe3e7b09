/* A triangle's shadow lies within four planes: one through the eye and each edge, and its own. */
#include "core/math/exact.h"
#include "core/visibility/shadow.h"

enum { SHADOW_PLANES = 4 };

_Static_assert((int)SHADOW_PLANES <= (int)MOST_CUTS_AT_ONCE, "a patch has room for each cut");

/* It grows about its centre, since edges that moved evenly would make a spike of a sharp corner. */
static void find_planes(const convex *triangle, double growth, cutting_plane *planes) {
    const col_vec *offsets = triangle->corners;
    double farthest =
        greater(vec_square(offsets[0]), greater(vec_square(offsets[1]), vec_square(offsets[2])));
    double scale = 1 + growth / sqrt(farthest);
    col_vec normal = triangle_normal(offsets[0], offsets[1], offsets[2]);
    double offset = vec_dot(normal, triangle->center);
    double outward = -copysign(1, offset);
    for (int i = 0; i < 3; i++) {
        col_vec corner = vec_along(triangle->center, offsets[i], scale);
        col_vec edge = vec_sub(offsets[(i + 1) % 3], offsets[i]);
        planes[i] = (cutting_plane){vec_scale(vec_cross(corner, edge), outward), 0};
    }
    planes[3] = (cutting_plane){vec_scale(normal, outward), offset * outward};
}

/* A patch that the shadow turns out to miss is left whole. */
static void cut_out(patch_list *patches, size_t index, const cutting_plane *planes,
                    unsigned crossing) {
    patch inner[SHADOW_PLANES];
    patch outer[SHADOW_PLANES];
    const patch *rest = &patches->items[index];
    int count = 0;
    for (; crossing; crossing &= crossing - 1) {
        const cutting_plane *plane = &planes[__builtin_ctz(crossing)];
        patch_side side = count == 0 ? BOTH_SIDES : patch_side_of(rest, plane);
        if (side == ALL_OUTSIDE) {
            return;
        }
        if (side == BOTH_SIDES) {
            patch_cut(rest, plane, &inner[count], &outer[count]);
            rest = &inner[count++];
        }
    }
    patches_remove(patches, index);
    while (count > 0) {
        patches_add(patches, &outer[--count]);
    }
}

static void subtract_from_patch(patch_list *patches, size_t index, const cutting_plane *planes) {
    unsigned crossing = 0;
    for (int i = 0; i < SHADOW_PLANES; i++) {
        patch_side side = patch_side_of(&patches->items[index], &planes[i]);
        if (side == ALL_OUTSIDE) {
            return;
        }
        crossing |= (unsigned)(side == BOTH_SIDES) << i;
    }
    cut_out(patches, index, planes, crossing);
}

void triangle_shadow_subtract(const blocker *triangle, patch_list *patches) {
    cutting_plane planes[SHADOW_PLANES];
    find_planes(&triangle->piece, HIDING_GRAINS * triangle->grain, planes);
    for (size_t i = patches->count, first = first_recent_patch(patches); i-- > first;) {
        subtract_from_patch(patches, i, planes);
    }
}
