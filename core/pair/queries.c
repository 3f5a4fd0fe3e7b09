/* collide, contact and sweep, over every pair of pieces that may matter. */
#include "core/pair/queries.h"

typedef struct collide_search {
    piece_search search;
    col_collision *result;
} collide_search;

typedef struct contact_search {
    piece_search search;
    col_contact_result *result;
    uint64_t order;
} contact_search;

typedef struct sweep_search {
    piece_search search;
    col_sweep_hit *result;
    double distance; /* at the start, if it overlaps then */
    uint64_t order;
} sweep_search;

static void visit_collide(piece_search *search, convex_pair *pair, const operand *b) {
    (void)b;
    col_collision *result = ((collide_search *)search)->result;
    relation found = pair_collide(pair);
    result->overlap |= relation_overlaps(pair, found);
    result->touching = found != SUNK && (result->touching || found == TOUCHING);
    search->finished = found == SUNK;
}

col_status shapes_collide(const operand *a, const operand *b, col_work *work,
                          col_collision *result) {
    *result = (col_collision){0};
    collide_search state = {{.visit = visit_collide, .limit = 0, .work = work}, result};
    search_pieces(&state.search, a, b);
    return state.search.status;
}

static void visit_contact(piece_search *search, convex_pair *pair, const operand *b) {
    contact_search *state = (contact_search *)search;
    col_contact_result *result = state->result;
    separation gap;
    if (!pair_contact(pair, search->limit, &gap) || gap.distance > search->limit + pair->band) {
        return;
    }
    result->overlap |= relation_overlaps(pair, relation_at(pair, gap.distance));
    col_vec point_b = vec_add(b->convex.center, gap.on_b);
    double margin = gap.distance == -INFINITY ? 0 : tie_margin(point_b, gap.distance);
    if (!wins(gap.distance, result->distance, margin, b->order, state->order)) {
        return;
    }
    *result = contact_result_of(pair, &gap, result->overlap, b->piece);
    state->order = b->order;
    search->limit = lesser(search->limit, gap.distance + margin);
}

col_status shapes_contact(const operand *a, const operand *b, double reach, col_work *work,
                          col_contact_result *result) {
    *result = (col_contact_result){.distance = INFINITY, .piece.triangle = -1};
    contact_search state = {{.visit = visit_contact, .limit = reach, .work = work}, result, 0};
    search_pieces(&state.search, a, b);
    return state.search.status;
}

/* Overlaps at the start come first, and the deepest of them; then the earliest touch. */
static bool comes_first(const sweep_search *state, const passage *found, col_vec point,
                        uint64_t order) {
    const col_sweep_hit *best = state->result;
    if (!best->hit || found->started_overlapping != best->started_overlapping) {
        return !best->hit || found->started_overlapping;
    }
    double margin = tie_margin(point, 0);
    if (found->started_overlapping) {
        return wins(found->touch.distance, state->distance, margin, order, state->order);
    }
    double length = vec_length(*state->search.motion);
    return wins(found->fraction * length, best->fraction * length, margin, order, state->order);
}

static void visit_sweep(piece_search *search, convex_pair *pair, const operand *b) {
    sweep_search *state = (sweep_search *)search;
    passage found;
    if (!pair_sweep(pair, *search->motion, search->limit, &found)) {
        return;
    }
    col_vec point = vec_add(b->convex.center, found.touch.on_b);
    if (!comes_first(state, &found, point, b->order)) {
        return;
    }
    *state->result = sweep_hit_of(pair, &found, b->piece);
    state->distance = found.touch.distance;
    state->order = b->order;
    double tie = tie_margin(point, 0) / vec_magnitude(*search->motion);
    search->limit = lesser(search->limit, found.fraction + tie);
}

col_status shapes_sweep(const operand *a, const operand *b, col_vec motion, double limit,
                        col_work *work, col_sweep_hit *result) {
    *result = (col_sweep_hit){.piece.triangle = -1};
    sweep_search state = {
        {.visit = visit_sweep, .motion = &motion, .limit = limit, .work = work}, result, 0, 0};
    search_pieces(&state.search, a, b);
    return state.search.status;
}
