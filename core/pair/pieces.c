/* Walks composites for the pieces near another shape. */
#include "core/pair/pieces.h"

#include "core/base/work.h"
#include "core/shape/composite.h"

/* A halfspace that closes slower than this is culled as if at this speed, which is safe. */
#define SLOWEST_PLANE 1e-9

/* One composite's pieces against one other shape. */
typedef struct composite_search {
    piece_walk walk;
    piece_search *search;
    const operand *whole, *other;
    bool whole_is_b;
    frame place; /* of the whole */
} composite_search;

bounds operand_bounds(const operand *shape) {
    return shape->composite ? shape_bounds(shape->composite, &shape->pose)
                            : convex_bounds(&shape->convex);
}

static bounds operand_bounds_in(const operand *shape, const col_pose *pose) {
    if (shape->composite) {
        col_pose seen = {pose_inward(pose, shape->pose.position),
                         quat_multiply(quat_inverse(pose->rotation), shape->pose.rotation)};
        return shape_bounds(shape->composite, &seen);
    }
    frame place = frame_of(pose);
    return convex_bounds_in(&shape->convex, &place);
}

static tree_query halfspace_query(const convex *halfspace, const col_vec *motion,
                                  const col_pose *pose) {
    col_vec normal = quat_rotate(quat_inverse(pose->rotation), halfspace->normal);
    double offset = vec_dot(normal, pose_inward(pose, halfspace->center)) +
                    CULLING_BANDS * touching_band(COL_MAX_COORDINATE);
    double speed = motion ? greater(vec_dot(halfspace->normal, *motion), SLOWEST_PLANE) : 1;
    return (tree_query){
        .kind = TREE_PLANE, .direction = vec_scale(normal, 1 / speed), .offset = offset / speed};
}

tree_query operand_query(const operand *shape, const col_vec *motion, const col_pose *pose) {
    const col_pose identity = pose_at(vec_all(0));
    pose = pose ? pose : &identity;
    if (!shape->composite && shape->convex.kind == CORE_HALFSPACE) {
        return halfspace_query(&shape->convex, motion, pose);
    }
    tree_query query = {.kind = motion ? TREE_CAST : TREE_NEAR};
    query.box = pose_is_identity(pose) ? operand_bounds(shape) : operand_bounds_in(shape, pose);
    if (!bounds_are_endless(&query.box)) {
        double magnitude = bounds_magnitude(&query.box) + vec_magnitude(pose->position);
        query.box = bounds_grown(query.box, CULLING_BANDS * touching_band(magnitude));
    }
    if (motion) {
        query.direction = quat_rotate(quat_inverse(pose->rotation), *motion);
    }
    return query;
}

/* Counts work off; when it runs out, ends the search. */
static void search_spend(piece_search *search, int64_t units) {
    if (search->status == COL_OK && !work_spend(search->work, units)) {
        search->status = COL_TOO_COMPLEX;
        search->finished = true;
    }
}

static void place_piece(operand *placed, const composite_search *state,
                        const composite_piece *piece) {
    if (piece->shape) {
        col_pose pose = pose_compose(&state->whole->pose, &piece->shape->pose);
        operand_place(placed, piece->shape, &pose);
        placed->convex.hidden_sides = piece->hidden_sides;
    } else {
        placed->composite = NULL;
        convex_triangle(&placed->convex, &state->place, piece->corners[0], piece->corners[1],
                        piece->corners[2]);
    }
    placed->piece = piece_label(state->whole->piece, piece);
    placed->order = state->whole->order | piece->order;
}

static void search_piece(piece_walk *walk, const composite_piece *piece) {
    const composite_search *state = (const composite_search *)walk;
    operand placed;
    place_piece(&placed, state, piece);
    search_pieces(state->search, state->whole_is_b ? state->other : &placed,
                  state->whole_is_b ? &placed : state->other);
    walk->limit = state->search->limit;
    walk->finished = state->search->finished;
}

/* A vast piece has a wider band than the shape that meets it. */
static double widest_band(const operand *whole) {
    bounds box = composite_box(whole->composite);
    double extent = lesser(bounds_magnitude(&box), COL_MAX_COORDINATE);
    return touching_band(extent + vec_magnitude(whole->pose.position));
}

/* Whether it is 2D and may lack area, in whole or in part. */
static bool may_lie_in_seam(const operand *shape) {
    if (shape->composite) {
        return shape->composite->dimensions == 2 && !composite_of(shape->composite)->kind->is_solid;
    }
    return shape->convex.planar && !convex_is_solid(&shape->convex);
}

static void descend(piece_search *search, const operand *whole, const operand *other,
                    bool whole_is_b) {
    col_vec motion = search->motion ? *search->motion : vec_all(0);
    motion = whole_is_b ? motion : vec_negate(motion);
    tree_query query = operand_query(other, search->motion ? &motion : NULL, &whole->pose);
    query.box = bounds_grown(query.box, CULLING_BANDS * widest_band(whole));
    bool needs_bridges = search->stands_for_point || may_lie_in_seam(other);
    double bridge_reach = needs_bridges ? CLEAR_BANDS * widest_band(whole) : 0;
    piece_walk walk = {.visit = search_piece,
                       .query = query,
                       .limit = search->limit,
                       .finished = search->finished,
                       .bridge_reach = bridge_reach,
                       .joins_buried = search->joins_buried};
    composite_search state = {walk, search, whole, other, whole_is_b, frame_of(&whole->pose)};
    composite_walk(whole->composite, &state.walk);
    search_spend(search, 2 + state.walk.steps);
}

void search_pieces(piece_search *search, const operand *a, const operand *b) {
    if (a->composite || b->composite) {
        /* Parts open first: they give tighter queries of a mesh than their whole does. */
        bool opens_b =
            b->composite && (!a->composite || !composite_of(a->composite)->kind->has_parts);
        descend(search, opens_b ? b : a, opens_b ? a : b, opens_b);
        return;
    }
    convex_pair pair = pair_within(&a->convex, &b->convex, search->work);
    search->visit(search, &pair, b);
    if (pair.status != COL_OK) {
        search->status = pair.status;
        search->finished = true;
    }
    search_spend(search, pair.effort - pair.paid);
}
