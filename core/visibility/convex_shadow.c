/*
 * The shadow of any convex piece, one tangent plane at a time. So a round piece is followed only
 * as closely as its neighbours leave necessary, and a hull needs no faces.
 */
#include "core/pair/general.h"
#include "core/visibility/shadow.h"

/* A tangent is found to within the first, and a cut takes off no less than the second. */
#define TANGENT_GRAINS 0.05
#define THINNEST_CUT_GRAINS 1.0

typedef struct shadow {
    view *through; /* which counts the work */
    const convex *piece;
    double grain;
} shadow;

static bool hides_point(const shadow *cast, col_vec point) {
    col_shape thick = col_capsule(vec_all(0), point, HIDING_GRAINS * cast->grain);
    thick.dimensions = cast->piece->planar ? 2 : 3;
    convex line;
    convex_place(&line, &thick, &thick.pose);
    convex_pair pair = pair_within(&line, cast->piece, cast->through->work);
    relation found = pair_collide(&pair);
    view_fail(cast->through, pair_finish(&pair));
    return found == SUNK;
}

/* Its count of corners, if the piece hides them all. */
static int first_open_corner(const shadow *cast, const patch *tested) {
    int corner = 0;
    while (corner < tested->count && hides_point(cast, tested->corners[corner])) {
        corner++;
    }
    return corner;
}

static col_vec grown_support(const shadow *cast, col_vec unit) {
    const convex *piece = cast->piece;
    view_spend(cast->through, 1 + support_effort(piece));
    return vec_along(vec_add(piece->center, convex_support(piece, unit)), unit,
                     piece->radius + CUTTING_GRAINS * cast->grain);
}

/*
 * The plane through the eye at which a line, turning from `hidden` toward `open`, leaves the piece.
 * A chord of the piece straddles the plane of that turn, and is pushed outward an end at a time.
 */
static cutting_plane tangent_plane(const shadow *cast, col_vec hidden, col_vec open) {
    col_vec axis = vec_unit_or(vec_cross(hidden, open), vec(0, 0, 1));
    col_vec above = cast->piece->planar ? axis : grown_support(cast, axis);
    col_vec below = cast->piece->planar ? hidden : grown_support(cast, vec_negate(axis));
    col_vec normal = axis;
    for (int step = 0; step < MAX_ITERATIONS; step++) {
        normal = vec_unit_or(vec_cross(above, below), normal);
        col_vec farthest = grown_support(cast, normal);
        if (vec_dot(farthest, normal) <= TANGENT_GRAINS * cast->grain) {
            break;
        }
        if (!cast->piece->planar && vec_dot(farthest, axis) > 0) {
            above = farthest;
        } else {
            below = farthest;
        }
    }
    return (cutting_plane){normal, 0};
}

/* For a point that lies before the piece, and not beside it. */
static cutting_plane facing_plane(const shadow *cast, col_vec open) {
    convex point;
    convex_sphere(&point, open, CUTTING_GRAINS * cast->grain, cast->piece->planar);
    convex_pair pair = pair_within(&point, cast->piece, cast->through->work);
    separation gap = {0};
    pair_contact(&pair, INFINITY, &gap);
    view_fail(cast->through, pair_finish(&pair));
    return (cutting_plane){gap.normal, vec_dot(gap.normal, open) - gap.distance};
}

static bool parts(const shadow *cast, const cutting_plane *plane, col_vec hidden, col_vec open) {
    return plane_height(plane, hidden) < 0 &&
           plane_height(plane, open) > THINNEST_CUT_GRAINS * cast->grain;
}

static cutting_plane parting_plane(const shadow *cast, col_vec hidden, col_vec open) {
    cutting_plane plane;
    if (!convex_is_endless(cast->piece)) {
        plane = tangent_plane(cast, hidden, open);
        if (parts(cast, &plane, hidden, open)) {
            return plane;
        }
    }
    plane = facing_plane(cast, open);
    if (parts(cast, &plane, hidden, open)) {
        return plane;
    }
    col_vec across = vec_sub(open, hidden);
    return (cutting_plane){across, vec_dot(across, vec_middle(hidden, open))};
}

/* What stays of the inner part is looked at where another piece, or none, must be in the way. */
static void cut_off_corner(const shadow *cast, const patch *whole, int corner,
                           patch_list *patches) {
    cutting_plane plane = parting_plane(cast, patch_aim(whole), whole->corners[corner]);
    if (patch_side_of(whole, &plane) != BOTH_SIDES) {
        patches_add(patches, whole);
        return;
    }
    patch inner;
    patch outer;
    patch_cut(whole, &plane, &inner, &outer);
    inner.aim = first_open_corner(cast, &inner);
    if (inner.aim < inner.count) {
        patches_add(patches, &inner);
    }
    patches_add(patches, &outer);
}

void convex_shadow_subtract(view *through, const blocker *found, patch_list *patches) {
    const shadow cast = {through, &found->piece, found->grain};
    patch aimed_at = patches->items[--patches->count];
    for (size_t i = patches->count, first = first_recent_patch(patches); i-- > first;) {
        if (first_open_corner(&cast, &patches->items[i]) == patches->items[i].count) {
            patches_remove(patches, i);
        }
    }
    int corner = first_open_corner(&cast, &aimed_at);
    if (corner < aimed_at.count) {
        cut_off_corner(&cast, &aimed_at, corner, patches);
    }
}
