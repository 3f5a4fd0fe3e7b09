/* Casting a mover's shape through the world. */
#include "core/referee/walker.h"

#include "core/referee/inner_hull.h"

#include <string.h>

/* The skin, as a share of the shape's thickness. */
#define SKIN 1e-4

/* A motion within this angle of a surface runs along it. It covers the error in a slid motion. */
#define ALONG 1e-9

typedef struct cast_search {
    walker_search base;
    bump found;
    double distance; /* from the piece that was found, at that moment */
    uint64_t order;
    int64_t effort;
} cast_search;

walker walker_for(view *through, const sighting *mover) {
    const definition *defined = mover->state->defined;
    through->self = mover->seen;
    through->layers &= defined->blocked_by;
    through->movers = defined->mover.blocked_by.listed;
    through->triggers = false;
    walker made = {through, rules_for(through->world, defined),
                   .inner_radius = defined->inner_radius};
    col_pose turned = {vec_all(0), mover->pose.rotation};
    placed_shape placed = shape_within(&defined->shape, &turned);
    convex_place(&made.shape, placed.shape, &placed.pose);
    if (defined->inner_margin > 0) {
        convex_place(&made.inner_hull, &defined->inner_hull, &placed.pose);
        made.inner_margin = defined->inner_margin;
    }
    double least_skin = 4 * CLEAR_BANDS * touching_band(vec_magnitude(mover->pose.position));
    made.skin = greater(SKIN * made.inner_radius, least_skin);
    if (made.inner_radius < 4 * made.skin) { /* a flat mover needs a body to rest on surfaces */
        made.shape.radius += 4 * made.skin;
        made.inner_radius += 4 * made.skin;
    }
    made.sink = clamp(defined->mover.tolerance, made.skin, MOST_SHRINKAGE * made.inner_radius);
    return made;
}

static convex shrunk(const walker *mover, double margin) {
    convex shape = mover->shape;
    if (shape.kind == CORE_BOX && shape.radius == 0 && margin > 0) {
        shape.half_extents = vec_max(vec_sub(shape.half_extents, vec_all(margin)), vec_all(0));
    } else if (mover->inner_margin > 0 && margin > mover->skin) {
        shape = mover->inner_hull;
        shape.radius = mover->inner_margin - margin;
    } else {
        shape.radius -= margin;
    }
    return shape;
}

double walker_shrinkage(const walker *mover, double margin, col_vec normal) {
    if (mover->shape.kind != CORE_BOX && mover->inner_margin == 0) {
        return margin;
    }
    convex small = shrunk(mover, margin);
    col_vec toward = vec_negate(normal);
    return convex_reach(&mover->shape, toward) - convex_reach(&small, toward) +
           vec_dot(vec_sub(mover->shape.center, small.center), toward);
}

void walker_visit(const walker *mover, double margin, col_vec from, walker_search *state) {
    operand shape;
    shape.composite = NULL;
    shape.convex = shrunk(mover, margin);
    shape.convex.center = vec_add(shape.convex.center, from);
    piece_search *search = &state->search;
    search->work = mover->through->work;
    tree_query query = operand_query(&shape, search->motion, NULL);
    view_walk walk;
    view_walk_start(&walk, mover->through, &query);
    sighting found;
    while (!search->finished && view_walk_next(&walk, search->limit, &found)) {
        operand other;
        sighting_place(&found, &other);
        state->struck = found.seen;
        search_pieces(search, &shape, &other);
    }
    view_fail(mover->through, search->status);
}

static bool stays_apart(convex_pair *pair, col_vec motion, col_vec axis) {
    axis = vec_dot(axis, pair->offset) < 0 ? vec_negate(axis) : axis;
    double nearest = vec_dot(axis, pair->offset) + lesser(vec_dot(axis, motion), 0);
    pair->effort++;
    return nearest - convex_reach(pair->a, vec_negate(axis)) - convex_reach(pair->b, axis) >
           -pair->band;
}

/*
 * Most triangles near a mover lie in a surface that it only runs along, or behind the one that it
 * has met already. One plane shows that for far less than a sweep costs.
 */
static bool is_passed_by(convex_pair *pair, col_vec motion, const bump *nearest) {
    const convex *face = pair->b;
    if (face->kind != CORE_TRIANGLE || face->planar) {
        return false;
    }
    col_vec normal = vec_unit_or(vec_cross(face->corners[0], face->corners[1]), vec(0, 1, 0));
    return stays_apart(pair, motion, normal) ||
           (nearest->hit && stays_apart(pair, motion, nearest->touch.normal));
}

/* Of pieces met at once the deepest counts, and not the one that a tree happens to give first. */
static bool comes_first(const cast_search *state, const passage *found, uint64_t order) {
    if (!state->found.hit || found->fraction != state->found.fraction) {
        return !state->found.hit || found->fraction < state->found.fraction;
    }
    if (found->touch.distance != state->distance) {
        return found->touch.distance < state->distance;
    }
    int by_id = strcmp(state->base.struck->id, state->found.struck->id);
    return by_id != 0 ? by_id < 0 : order < state->order;
}

static void visit_cast(piece_search *search, convex_pair *pair, const operand *piece) {
    cast_search *state = (cast_search *)search;
    col_vec motion = *search->motion;
    passage found;
    bool meets = !is_passed_by(pair, vec_scale(motion, search->limit), &state->found) &&
                 pair_sweep(pair, motion, search->limit, &found);
    state->effort += pair->effort;
    if (!meets) {
        return;
    }
    state->found.started_sunk |= found.started_overlapping;
    bool goes_deeper = vec_dot(found.touch.normal, motion) < -ALONG * vec_length(motion);
    if ((found.started_overlapping && !goes_deeper) || !comes_first(state, &found, piece->order)) {
        return;
    }
    state->found.hit = true;
    state->found.fraction = found.fraction;
    state->found.touch = (col_touch){piece->piece, vec_add(piece->convex.center, found.touch.on_b),
                                     found.touch.normal};
    state->found.piece_center = piece->convex.center;
    state->found.own_center = vec_along(pair->a->center, motion, found.fraction);
    state->found.struck = state->base.struck;
    state->distance = found.touch.distance;
    state->order = piece->order;
    search->limit = found.fraction;
}

bump walker_cast(const walker *mover, double margin, col_vec from, col_vec motion) {
    cast_search state = {.base.search = {.visit = visit_cast, .motion = &motion, .limit = 1},
                         .found.fraction = 1};
    walker_visit(mover, margin, from, &state.base);
    mover->through->cast_effort += state.effort;
    return state.found;
}

col_vec bump_stop(const bump *found, col_vec from, col_vec motion, double clearance) {
    if (!found->hit) {
        return vec_add(from, motion);
    }
    double closing = -vec_dot(found->touch.normal, motion);
    double fraction = closing > 0 ? found->fraction - clearance / closing : 0;
    return vec_along(from, motion, greater(fraction, 0));
}

static bool clears_planes(col_vec motion, const col_vec *normals, int count) {
    for (int i = 0; i < count; i++) {
        if (vec_dot(motion, normals[i]) < -ALONG * vec_length(motion)) {
            return false;
        }
    }
    return true;
}

/* Along one plane, the latest first; or else along the crease of two. */
col_vec slide_along(col_vec motion, const col_vec *normals, int count) {
    for (int i = count - 1; i >= 0; i--) {
        col_vec slid = vec_across(motion, normals[i]);
        if (vec_dot(motion, normals[i]) < 0 && clears_planes(slid, normals, count)) {
            return slid;
        }
    }
    if (clears_planes(motion, normals, count)) {
        return motion;
    }
    for (int i = count - 1; i > 0; i--) {
        for (int other = i - 1; other >= 0; other--) {
            col_vec crease = vec_unit_or(vec_cross(normals[i], normals[other]), vec_all(0));
            col_vec slid = vec_scale(crease, vec_dot(motion, crease));
            if (!vec_is_zero(slid) && clears_planes(slid, normals, count)) {
                return slid;
            }
        }
    }
    return vec_all(0);
}
