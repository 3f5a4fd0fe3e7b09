/* Finds the facets of a piece. */
#include "core/visibility/facet.h"

/* The two long edges of a narrower facet might be taken for one. */
#define NARROWEST_GRAINS 10

static facet parallelogram(col_vec middle, col_vec first, col_vec second) {
    col_vec low = vec_sub(middle, second);
    col_vec high = vec_add(middle, second);
    return (facet){.count = 4,
                   .corners = {vec_sub(low, first), vec_add(low, first), vec_add(high, first),
                               vec_sub(high, first)}};
}

/* Turns it away from the box. False if it is a sliver, or its plane meets the box. */
static bool stands_before_box(facet *side, const target_box *box) {
    col_vec *corners = side->corners;
    col_vec first = vec_sub(corners[1], corners[0]);
    col_vec second = vec_sub(corners[2], corners[0]);
    col_vec normal = vec_cross(first, second);
    double offset = vec_dot(normal, corners[0]);
    double span = vec_length_bound(first) + vec_length_bound(second);
    if (fabs(offset) <= reach_of_box(box, normal) ||
        vec_square(normal) <= square(NARROWEST_GRAINS * box->grain * span)) {
        return false;
    }
    if (offset < 0) {
        col_vec swapped = corners[0];
        corners[0] = corners[2];
        corners[2] = swapped;
    }
    side->normal = vec_unit_or(offset < 0 ? vec_negate(normal) : normal, vec_all(0));
    return true;
}

/* Of each two opposite faces, the one that is farther from the target. */
static int box_facets(const convex *box, col_vec middle, const target_box *target, facet *found) {
    const col_vec *axes = box->axes.axis;
    const col_vec arms[3] = {vec_scale(axes[0], box->half_extents.x),
                             vec_scale(axes[1], box->half_extents.y),
                             box->planar ? vec(0, 0, 1) : vec_scale(axes[2], box->half_extents.z)};
    int count = 0;
    for (int i = 0; i < (box->planar ? 2 : 3); i++) {
        col_vec face = vec_along(middle, arms[i], copysign(1, vec_dot(middle, axes[i])));
        found[count] = parallelogram(face, arms[(i + 1) % 3], arms[(i + 2) % 3]);
        count += stands_before_box(&found[count], target);
    }
    return count;
}

int facets_before_box(const convex *piece, const target_box *box,
                      facet found[MOST_FACETS_OF_A_PIECE]) {
    col_vec middle = vec_sub(piece->center, box->center);
    if (piece->radius != 0) {
        return 0;
    }
    if (piece->kind == CORE_BOX) {
        return box_facets(piece, middle, box, found);
    }
    if (piece->kind == CORE_SEGMENT && piece->planar) {
        *found = parallelogram(middle, piece->half_axis, vec(0, 0, 1));
        return stands_before_box(found, box);
    }
    if (piece->kind == CORE_TRIANGLE && !piece->planar) {
        found->count = 3;
        for (int i = 0; i < 3; i++) {
            found->corners[i] = vec_add(middle, piece->corners[i]);
        }
        return stands_before_box(found, box);
    }
    return 0;
}
