/* The searches that the list of gathered pieces cannot answer. */
#include "core/referee/geometry/surroundings.h"

#include "core/referee/geometry/tree_search.h"

typedef struct far_search {
    tree_search base;
    obstacle_search *search;
    obstacle_visitor visit;
} far_search;

void surroundings_spend(surroundings *near, int64_t effort, col_status status) {
    near->effort += effort;
    view_spend(near->through, effort);
    if (status != COL_OK) {
        view_fail(near->through, status);
    }
}

static void pass_piece_on(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    far_search *state = (far_search *)pieces;
    obstacle met;
    obstacle_of_piece(&met, piece, state->base.owner);
    state->visit(state->search, &met);
    pieces->limit = pieces->motion ? state->search->limit : 0;
}

/* The capsule is the one round the shape's bounds. */
NOT_INLINED sieve_query surroundings_query_by_bounds(const surroundings *near,
                                                     const obstacle_search *search) {
    bounds box = convex_bounds(search->shape);
    col_vec half = bounds_half(&box);
    col_vec half_axis = half.y >= half.x ? vec(0, half.y, 0) : vec(half.x, 0, 0);
    /* A radius below zero takes more off the corners of the bounds than off the shape's own. */
    double radius = vec_distance(half, half_axis) - lesser(search->shape->radius, 0);
    return (sieve_query){.middle = floats_of(vec_sub(bounds_center(&box), near->origin)),
                         .half_extents = floats_of(half),
                         .half_axis = floats_of(half_axis),
                         .radius = search->by_bounds ? INFINITY : (float)radius};
}

/* A long cast, such as a fall, is mostly stopped by something that has been gathered. */
static bool stops_within_region(surroundings *near, obstacle_search *search,
                                obstacle_visitor visit) {
    sieve_query query = surroundings_query(near, &(obstacle_search){.shape = search->shape});
    if (!surroundings_hold(near, &query)) {
        return false;
    }
    query = surroundings_query(near, search);
    surroundings_scan(near, &query, search, visit);
    query = surroundings_query(near, search);
    return surroundings_hold(near, &query);
}

NOT_INLINED void surroundings_search_far(surroundings *near, obstacle_search *search,
                                         obstacle_visitor visit) {
    if (search->wants_first && near->is_gathered && stops_within_region(near, search, visit)) {
        return;
    }
    bounds box = bounds_grown(convex_bounds(search->shape), greater(search->within, 0));
    bool moves = !vec_is_zero(search->motion);
    piece_search pieces = {.visit = pass_piece_on,
                           .motion = moves ? &search->motion : NULL,
                           .limit = moves ? search->limit : 0};
    const convex *shape = search->by_bounds || search->within > 0 ? NULL : search->shape;
    far_search state = {{pieces, near, box, shape, NULL}, search, visit};
    tree_search_bodies(&state.base, tree_search_pieces);
}
