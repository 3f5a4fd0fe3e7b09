/*
 * Shapes that are apart run forward to the first piece that they touch. Shapes that meet run
 * backward until they part: the start of this contact, not of some earlier one.
 */
#include "core/gamebryo/moment.h"

#include "core/pair/approach.h"
#include "core/pair/general.h"
#include "core/pair/queries.h"

typedef struct moment_search {
    piece_search search;
    const course *way;
    double travelled; /* how far a has been moved for this search */
    bool too_long_ago;
    moment best;
} moment_search;

static moment moment_of(const convex_pair *pair, const operand *b) {
    return (moment){.found = true,
                    .a = *pair->a,
                    .b = *pair->b,
                    .offset = pair->offset,
                    .piece = b->piece,
                    .order = b->order};
}

static bool has_halfspace(const convex_pair *pair) {
    return convex_is_endless(pair->a) || convex_is_endless(pair->b);
}

static bool meets(convex_pair *pair, separation *touch) {
    return pair_contact(pair, 0, touch) && touch->distance <= pair->band;
}

static void measure_contact(convex_pair *pair, moment *then) {
    col_vec offset = pair->offset;
    pair->offset = then->offset;
    pair_contact(pair, INFINITY, &then->touch);
    pair->offset = offset;
}

/* A touch that rounding alone puts short of the limit, or that lies past it, is at the limit. */
static double travel_within(const convex_pair *pair, double travel, double limit) {
    return travel < limit - pair_tolerance(pair) ? travel : limit;
}

/* The height above a plane changes evenly, so one division finds the touch, past or to come. */
static bool reach_plane(convex_pair *pair, col_vec direction, double limit, moment *then) {
    measure_contact(pair, then);
    double closing = -vec_dot(then->touch.normal, direction);
    if (closing <= PARALLEL || then->touch.distance - closing * limit > pair->band) {
        return false;
    }
    then->travel = travel_within(pair, then->touch.distance / closing, limit);
    then->offset = vec_along(pair->offset, then->touch.normal, -closing * then->travel);
    measure_contact(pair, then);
    return true;
}

/* Brings bounded pieces together, from the distance `start` along the course to `limit`. */
static bool reach_piece(convex_pair *pair, col_vec direction, double start, double limit,
                        moment *then) {
    approach state;
    pair->offset = vec_along(then->offset, direction, start);
    arrival found = approach_until_touch(pair, direction, true, limit - start, &state);
    pair->offset = then->offset;
    if (found == NEVER_ARRIVES) {
        return false;
    }
    then->travel = travel_within(pair, start + state.time, limit);
    if (then->travel < limit) {
        then->offset = state.position;
    } else {
        then->offset = vec_along(then->offset, direction, limit);
    }
    if (found == STARTS_THERE || pair_is_round(pair)) {
        measure_contact(pair, then);
    } else { /* of the many normals where corners meet, this one opposes the motion */
        col_vec on_b = simplex_on_b(&state.hull, state.position);
        then->touch = separation_of(pair, pair->radius, state.normal, on_b);
    }
    return true;
}

/* A distance back along the course at which bounded pieces are clear of each other. */
static double clear_behind(convex_pair *pair, col_vec direction) {
    return pair_gap(pair, vec_negate(direction)) - pair->radius - CLEAR_BANDS * pair->band;
}

/* For pieces that meet: when they began to. False if they always have. */
static bool find_entry(convex_pair *pair, col_vec direction, moment *then) {
    if (has_halfspace(pair)) {
        return reach_plane(pair, direction, 0, then);
    }
    if (!reach_piece(pair, direction, clear_behind(pair, direction), 0, then)) {
        measure_contact(pair, then); /* a touch at the very rim of the band begins now */
    }
    return true;
}

static void keep_if_earlier(moment_search *state, const moment *next) {
    double margin = tie_margin(next->b.center, next->travel);
    if (!state->best.found ||
        wins(next->travel, state->best.travel, margin, next->order, state->best.order)) {
        state->best = *next;
        state->search.limit = lesser(state->search.limit, greater(next->travel + margin, 0));
    }
}

static void visit_present(piece_search *search, convex_pair *pair, const operand *b) {
    moment *best = &((moment_search *)search)->best;
    separation touch;
    if (meets(pair, &touch) &&
        (!best->found || wins(touch.distance, best->touch.distance,
                              tie_margin(pair->b->center, pair->size), b->order, best->order))) {
        *best = moment_of(pair, b);
        best->touch = touch;
    }
}

static void visit_ahead(piece_search *search, convex_pair *pair, const operand *b) {
    moment_search *state = (moment_search *)search;
    col_vec direction = state->way->direction;
    double limit = state->way->ahead;
    moment next = moment_of(pair, b);
    if (has_halfspace(pair) ? reach_plane(pair, direction, limit, &next)
                            : reach_piece(pair, direction, 0, limit, &next)) {
        keep_if_earlier(state, &next);
    }
}

static void visit_behind(piece_search *search, convex_pair *pair, const operand *b) {
    moment_search *state = (moment_search *)search;
    const course *way = state->way;
    if (pair_collide(pair) == APART) {
        return;
    }
    moment next = moment_of(pair, b);
    bool began = find_entry(pair, way->direction, &next);
    next.travel += state->travelled;
    next.a.center = vec_along(next.a.center, way->direction, -state->travelled);
    if (!began || next.travel < -way->behind - pair->band) {
        state->too_long_ago = true;
        search->finished = true;
        return;
    }
    keep_if_earlier(state, &next);
}

static operand moved(const operand *shape, col_vec direction, double distance) {
    operand placed = *shape;
    col_vec *position = shape->composite ? &placed.pose.position : &placed.convex.center;
    *position = vec_along(*position, direction, distance);
    return placed;
}

/* Where the pieces that meet now came together, others may already have met: so it goes on. */
static col_status run_backward(const operand *a, const operand *b, const course *way,
                               col_work *work, moment *result) {
    moment_search state = {.search = {.visit = visit_behind, .work = work}, .way = way};
    bool has_pieces = a->composite || b->composite;
    double gained;
    do {
        operand earlier = moved(a, way->direction, state.travelled);
        search_pieces(&state.search, &earlier, b);
        gained = state.travelled - state.best.travel;
        state.travelled = state.best.travel;
    } while (has_pieces && !state.search.finished && gained > TOUCHING_BAND);
    if (state.best.found && !state.too_long_ago) {
        *result = state.best;
    }
    return state.search.status;
}

col_status find_first_moment(const operand *a, const operand *b, const course *way, col_work *work,
                             moment *result) {
    moment_search state = {.search = {.visit = visit_present, .work = work}, .way = way};
    search_pieces(&state.search, a, b);
    *result = state.best;
    if (state.search.status != COL_OK || (result->found ? way->behind : way->ahead) == 0) {
        return state.search.status;
    }
    if (result->found) {
        return run_backward(a, b, way, work, result);
    }
    state.search.visit = visit_ahead;
    state.search.motion = &way->direction;
    state.search.limit = way->ahead;
    search_pieces(&state.search, a, b);
    *result = state.best;
    return state.search.status;
}
