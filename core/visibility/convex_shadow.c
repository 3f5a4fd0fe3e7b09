/*
 * The shadow of any convex piece, one tangent plane at a time. So a round piece is followed only
 * as closely as its neighbours leave necessary, and a hull needs no faces.
 */
#include "core/pair/general.h"
#include "core/visibility/shadow.h"

/* A tangent is found to within the first, and a cut takes off no less than the second. */
#define TANGENT_GRAINS 0.05
#define THINNEST_CUT_GRAINS 1.0

static bool hides_point(const gaze *look, const convex *piece, col_vec point) {
    col_shape thick = col_capsule(vec_all(0), point, HIDING_GRAINS * look->grain);
    thick.dimensions = piece->planar ? 2 : 3;
    convex line;
    convex_place(&line, &thick, &thick.pose);
    convex_pair pair = pair_within(&line, piece, look->through->work);
    relation found = pair_collide(&pair);
    view_fail(look->through, pair_finish(&pair));
    return found == SUNK;
}

/* Its count of corners, if the piece hides them all. */
static int first_open_corner(const gaze *look, const convex *piece, const patch *tested) {
    int corner = 0;
    while (corner < tested->count && hides_point(look, piece, tested->corners[corner])) {
        corner++;
    }
    return corner;
}

static col_vec grown_support(const gaze *look, const convex *piece, col_vec unit) {
    view_spend(look->through, piece->kind == CORE_HULL ? 1 + (int64_t)piece->hull->count / 64 : 1);
    return vec_along(vec_add(piece->center, convex_support(piece, unit)), unit,
                     piece->radius + CUTTING_GRAINS * look->grain);
}

/*
 * The plane through the eye at which a line, turning from `hidden` toward `open`, leaves the piece.
 * A chord of the piece straddles the plane of that turn, and is pushed outward an end at a time.
 */
static cutting_plane tangent_plane(const gaze *look, const convex *piece, col_vec hidden,
                                   col_vec open) {
    col_vec axis = vec_unit_or(vec_cross(hidden, open), vec(0, 0, 1));
    col_vec above = piece->planar ? axis : grown_support(look, piece, axis);
    col_vec below = piece->planar ? hidden : grown_support(look, piece, vec_negate(axis));
    col_vec normal = axis;
    for (int step = 0; step < MAX_ITERATIONS; step++) {
        normal = vec_unit_or(vec_cross(above, below), normal);
        col_vec farthest = grown_support(look, piece, normal);
        if (vec_dot(farthest, normal) <= TANGENT_GRAINS * look->grain) {
            break;
        }
        if (!piece->planar && vec_dot(farthest, axis) > 0) {
            above = farthest;
        } else {
            below = farthest;
        }
    }
    return (cutting_plane){normal, 0};
}

/* For a point that lies before the piece, and not beside it. */
static cutting_plane facing_plane(const gaze *look, const convex *piece, col_vec open) {
    convex point;
    convex_sphere(&point, open, CUTTING_GRAINS * look->grain, piece->planar);
    convex_pair pair = pair_within(&point, piece, look->through->work);
    separation gap = {0};
    pair_contact(&pair, INFINITY, &gap);
    view_fail(look->through, pair_finish(&pair));
    return (cutting_plane){gap.normal, vec_dot(gap.normal, open) - gap.distance};
}

static bool parts(const gaze *look, const cutting_plane *plane, col_vec hidden, col_vec open) {
    return plane_height(plane, hidden) < 0 &&
           plane_height(plane, open) > THINNEST_CUT_GRAINS * look->grain;
}

static cutting_plane parting_plane(const gaze *look, const convex *piece, col_vec hidden,
                                   col_vec open) {
    cutting_plane plane;
    if (!convex_is_endless(piece)) {
        plane = tangent_plane(look, piece, hidden, open);
        if (parts(look, &plane, hidden, open)) {
            return plane;
        }
    }
    plane = facing_plane(look, piece, open);
    if (parts(look, &plane, hidden, open)) {
        return plane;
    }
    col_vec across = vec_sub(open, hidden);
    return (cutting_plane){across, vec_dot(across, vec_middle(hidden, open))};
}

/* What stays of the inner part is looked at where another piece, or none, must be in the way. */
static void cut_off_corner(const gaze *look, const convex *piece, const patch *whole, int corner,
                           patch_list *patches) {
    cutting_plane plane = parting_plane(look, piece, patch_aim(whole), whole->corners[corner]);
    if (patch_side_of(whole, &plane) != BOTH_SIDES) {
        patches_add(patches, whole);
        return;
    }
    patch inner;
    patch outer;
    patch_cut(whole, &plane, &inner, &outer);
    inner.aim = first_open_corner(look, piece, &inner);
    if (inner.aim < inner.count) {
        patches_add(patches, &inner);
    }
    patches_add(patches, &outer);
}

void convex_shadow_subtract(const gaze *look, const convex *piece, patch_list *patches) {
    patch aimed_at = patches->items[--patches->count];
    for (size_t i = patches->count; i-- > 0;) {
        if (first_open_corner(look, piece, &patches->items[i]) == patches->items[i].count) {
            patches_remove(patches, i);
        }
    }
    int corner = first_open_corner(look, piece, &aimed_at);
    if (corner < aimed_at.count) {
        cut_off_corner(look, piece, &aimed_at, corner, patches);
    }
}
