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
    relation found = relation_at(pair, gap.distance);
    result->overlap |= relation_overlaps(pair, found);
    bool endless = gap.distance == -INFINITY;
    col_vec point_b = vec_add(b->convex.center, gap.on_b);
    double margin = endless ? 0 : tie_margin(point_b, gap.distance);
    if (!wins(gap.distance, result->distance, margin, b->order, state->order)) {
        return;
    }
    result->touching = found == TOUCHING;
    result->endless = endless;
    result->distance = gap.distance;
    result->normal = gap.normal;
    result->point_a = endless ? point_b : vec_along(point_b, gap.normal, gap.distance);
    result->point_b = point_b;
    result->piece = b->piece;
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
    *state->result = (col_sweep_hit){
        .hit = true,
        .started_overlapping = found.started_overlapping,
        .endless = found.touch.distance == -INFINITY,
        .fraction = found.fraction,
        .point = point,
        .normal = found.touch.normal,
        .piece = b->piece,
    };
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

static col_status place_both(const col_shape *a, const col_shape *b, bool allows_lines,
                             operand *placed) {
    operand_place(&placed[0], a, &a->pose);
    operand_place(&placed[1], b, &b->pose);
    return pair_check(a, b, allows_lines);
}

col_status col_collide(const col_shape *a, const col_shape *b, col_work *work,
                       col_collision *result) {
    operand placed[2];
    col_status status = place_both(a, b, true, placed);
    return status == COL_OK ? shapes_collide(&placed[0], &placed[1], work, result) : status;
}

col_status col_contact(const col_shape *a, const col_shape *b, col_work *work,
                       col_contact_result *result) {
    operand placed[2];
    col_status status = place_both(a, b, false, placed);
    return status == COL_OK ? shapes_contact(&placed[0], &placed[1], INFINITY, work, result)
                            : status;
}

col_status col_sweep(const col_shape *a, const col_vec *motion_a, const col_shape *b,
                     const col_vec *motion_b, col_work *work, col_sweep_hit *result) {
    operand placed[2];
    col_status status = place_both(a, b, false, placed);
    if (status != COL_OK) {
        return status;
    }
    col_vec drift = motion_b ? *motion_b : vec_all(0);
    col_vec motion = vec_sub(motion_a ? *motion_a : vec_all(0), drift);
    status = shapes_sweep(&placed[0], &placed[1], motion, 1, work, result);
    result->point = vec_along(result->point, drift, result->fraction);
    return status;
}
