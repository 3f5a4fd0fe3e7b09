/* The shadows of triangles and boxes, which lie within a few planes that are known at once. */
#include "core/math/exact.h"
#include "core/visibility/shadow.h"

/* A box that grows by this on every side has its corners within HIDING_GRAINS. */
#define BOX_GROWTH_GRAINS 5.4

/* The shadow lies on the inner side of them all. */
typedef struct shadow_planes {
    cutting_plane items[MOST_CUTS_AT_ONCE];
    int count;
} shadow_planes;

/*
 * One through the eye and each edge, and its own. It grows about its centre, since edges that moved
 * evenly would make a spike of a sharp corner.
 */
static void find_triangle_planes(const convex *triangle, double growth, shadow_planes *planes) {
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
        planes->items[i] = (cutting_plane){vec_scale(vec_cross(corner, edge), outward), 0};
    }
    planes->items[3] = (cutting_plane){vec_scale(normal, outward), offset * outward};
    planes->count = 4;
}

/* The plane through the eye and the edge between a front face and a back face. */
static cutting_plane rim_plane(const cutting_plane *front, const cutting_plane *back) {
    return (cutting_plane){
        vec_along(vec_scale(front->normal, back->offset), back->normal, -front->offset), 0};
}

/* At most three faces and six edges. An eye within the box has none, and so sees nothing. */
static void find_box_planes(const convex *box, double growth, shadow_planes *planes) {
    cutting_plane faces[6];
    for (int i = 0; i < 6; i++) {
        col_vec normal = vec_scale(box->axes.axis[i / 2], i % 2 ? -1 : 1);
        double half = vec_coordinate(box->half_extents, i / 2) + growth;
        faces[i] = (cutting_plane){normal, vec_dot(normal, box->center) + half};
    }
    planes->count = 0;
    for (int front = 0; front < 6; front++) {
        if (faces[front].offset >= 0) {
            continue;
        }
        planes->items[planes->count++] = faces[front];
        for (int back = 0; back < 6; back++) {
            if (back / 2 != front / 2 && faces[back].offset >= 0) {
                planes->items[planes->count++] = rim_plane(&faces[front], &faces[back]);
            }
        }
    }
}

/* A patch that the shadow turns out to miss is left whole. */
static void cut_out(patch_list *patches, size_t index, const shadow_planes *planes,
                    unsigned crossing) {
    patch inner[MOST_CUTS_AT_ONCE];
    patch outer[MOST_CUTS_AT_ONCE];
    const patch *rest = &patches->items[index];
    int count = 0;
    for (; crossing; crossing &= crossing - 1) {
        const cutting_plane *plane = &planes->items[__builtin_ctz(crossing)];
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

static void subtract_from_patch(patch_list *patches, size_t index, const shadow_planes *planes) {
    unsigned crossing = 0;
    for (int i = 0; i < planes->count; i++) {
        patch_side side = patch_side_of(&patches->items[index], &planes->items[i]);
        if (side == ALL_OUTSIDE) {
            return;
        }
        crossing |= (unsigned)(side == BOTH_SIDES) << i;
    }
    cut_out(patches, index, planes, crossing);
}

bool faceted_shadow_subtract(const blocker *found, patch_list *patches) {
    shadow_planes planes;
    if (found->is_pierced) {
        find_triangle_planes(&found->piece, HIDING_GRAINS * found->grain, &planes);
    } else if (found->piece.kind == CORE_BOX && found->piece.radius == 0) {
        find_box_planes(&found->piece, BOX_GROWTH_GRAINS * found->grain, &planes);
    } else {
        return false;
    }
    for (size_t i = patches->count, first = first_recent_patch(patches); i-- > first;) {
        subtract_from_patch(patches, i, &planes);
    }
    return true;
}
