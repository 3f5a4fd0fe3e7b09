/* Gathers the pieces round a move, and searches them or the trees that they came from. */
#include "core/referee/geometry/surroundings.h"

#include "core/ray/convex_ray.h"

#include <string.h>

/* Scanning this many boxes is about one unit of work. */
enum { BOXES_PER_UNIT = 8 };

enum { WORK_BATCH = 1024 };

/* Hands the pieces that the trees give on to an obstacle search, or else to the list. */
typedef struct tree_search {
    piece_search pieces;
    const body *owner;
    surroundings *near;
    obstacle_search *search;
} tree_search;

typedef struct look_search {
    obstacle_search base;
    convex origin;
    col_vec direction;
    double length;
    bool hit;
    strike first;
    obstacle struck;
} look_search;

static col_vec face_of(const convex *shape) {
    if (shape->planar) {
        bool is_segment = shape->kind == CORE_SEGMENT && shape->radius == 0;
        return is_segment ? vec_unit_or(vec_right(shape->half_axis), vec_all(0)) : vec_all(0);
    }
    if (shape->kind != CORE_TRIANGLE) {
        return vec_all(0);
    }
    col_vec normal = vec_cross(shape->corners[0], shape->corners[1]);
    double length_squared = vec_square(normal);
    /* A sliver's normal is mostly rounding, and must not be trusted to part it from anything. */
    bool is_sure = length_squared > square(WELL_CONDITIONED * WELL_CONDITIONED) *
                                        square(square(shape->size) + NEGLIGIBLE_LENGTH);
    return is_sure ? vec_scale(normal, 1 / sqrt(length_squared)) : vec_all(0);
}

static void describe(obstacle *described, const operand *piece, const body *owner) {
    described->shape = piece->convex;
    described->face = face_of(&piece->convex);
    described->piece = piece->piece;
    described->owner = owner;
    described->order = piece->order;
}

static void spend(surroundings *near, int64_t effort, bool out_of_memory) {
    near->effort += effort;
    view_spend(near->through, effort);
    if (out_of_memory) {
        view_fail(near->through, COL_NO_MEMORY);
    }
}

/* A walk's work passes through here, so that it counts toward the effort too. */
static bool refill_from_view(col_work *work) {
    surroundings *near = work->context;
    spend(near, WORK_BATCH - work->remaining, false);
    work->remaining = WORK_BATCH;
    return near->through->status == COL_OK;
}

static void walk_trees(tree_search *state, bounds box) {
    view *through = state->near->through;
    operand probe;
    probe.composite = NULL;
    probe.convex = (convex){.kind = CORE_BOX,
                            .planar = through->world->options.dimensions == 2,
                            .center = bounds_center(&box),
                            .axes = {{vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}},
                            .half_extents = bounds_half(&box)};
    piece_search *pieces = &state->pieces;
    col_work work = {WORK_BATCH, refill_from_view, state->near};
    pieces->work = &work;
    sighting found;
    operand other;
    if (view_holds_only(through, &found)) { /* a level's own tree culls better than the world's */
        sighting_place(&found, &other);
        state->owner = found.seen;
        search_pieces(pieces, &probe, &other);
    } else {
        tree_query query = operand_query(&probe, pieces->motion, NULL);
        view_walk walk;
        view_walk_start(&walk, through, &query);
        while (!pieces->finished && view_walk_next(&walk, pieces->limit, &found)) {
            sighting_place(&found, &other);
            state->owner = found.seen;
            search_pieces(pieces, &probe, &other);
        }
    }
    spend(state->near, WORK_BATCH - work.remaining, false);
    view_fail(through, pieces->status);
    pieces->work = NULL;
}

static void keep_piece(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    tree_search *state = (tree_search *)pieces;
    surroundings *near = state->near;
    if (near->count == MAX_GATHERED_PIECES) {
        near->region = bounds_empty();
        pieces->finished = true;
        return;
    }
    describe(&near->obstacles[near->count], piece, state->owner);
    double band = touching_band(convex_magnitude(&piece->convex));
    near->boxes[near->count++] = bounds_grown(convex_bounds(&piece->convex), CULLING_BANDS * band);
}

void surroundings_open(surroundings *near, view *through) {
    near->through = through;
    near->effort = 0;
    near->region = bounds_empty();
    near->count = 0;
}

void surroundings_gather(surroundings *near, bounds region) {
    near->region = region;
    near->count = 0;
    walk_trees(&(tree_search){{.visit = keep_piece}, .near = near}, region);
}

static void pass_piece_on(piece_search *pieces, convex_pair *pair, const operand *piece) {
    (void)pair;
    tree_search *state = (tree_search *)pieces;
    obstacle met;
    describe(&met, piece, state->owner);
    state->search->visit(state->search, &met);
    pieces->limit = pieces->motion ? state->search->limit : 0;
}

static bool boxes_meet(const bounds *first, const bounds *second) {
    col_vec gaps = vec_max(vec_sub(first->min, second->max), vec_sub(second->min, first->max));
    return greater(gaps.x, greater(gaps.y, gaps.z)) <= 0;
}

static bool box_holds(const bounds *outer, const bounds *inner) {
    return vec_least(vec_min(vec_sub(inner->min, outer->min), vec_sub(outer->max, inner->max))) >=
           0;
}

void surroundings_search(surroundings *near, bounds box, obstacle_search *search) {
    if (near->through->status != COL_OK) {
        return;
    }
    col_vec motion = vec_scale(search->motion, search->limit);
    bounds reach = {vec_add(box.min, vec_min(motion, vec_all(0))),
                    vec_add(box.max, vec_max(motion, vec_all(0)))};
    if (box_holds(&near->region, &reach)) {
        for (size_t i = 0; i < near->count; i++) {
            if (boxes_meet(&near->boxes[i], &reach)) {
                search->visit(search, &near->obstacles[i]);
            }
        }
        search->effort += 1 + (int64_t)near->count / BOXES_PER_UNIT;
    } else {
        bool moves = !vec_is_zero(motion);
        piece_search pieces = {.visit = pass_piece_on,
                               .motion = moves ? &search->motion : NULL,
                               .limit = moves ? search->limit : 0};
        walk_trees(&(tree_search){pieces, .near = near, .search = search}, box);
    }
    spend(near, search->effort, search->out_of_memory);
}

void surroundings_count(surroundings *near, const convex_pair *pair) {
    spend(near, pair->effort, pair->out_of_memory);
}

bool obstacle_precedes(const obstacle *first, const obstacle *second) {
    if (first->owner != second->owner) {
        return strcmp(first->owner->id, second->owner->id) < 0;
    }
    return first->order < second->order;
}

static void visit_look(obstacle_search *search, const obstacle *met) {
    look_search *state = (look_search *)search;
    convex_pair pair = pair_of(&state->origin, &met->shape);
    strike found;
    bool hit = convex_raycast(&pair, state->direction, &found) && found.distance <= state->length;
    search_count(search, &pair);
    if (!hit) {
        return;
    }
    double lead = state->first.distance - found.distance;
    bool ties = fabs(lead) <= CULLING_BANDS * pair.band;
    if (!state->hit || (ties ? obstacle_precedes(met, &state->struck) : lead > 0)) {
        state->hit = true;
        state->first = found;
        state->struck.owner = met->owner;
        state->struck.order = met->order;
    }
}

sight surroundings_look(surroundings *near, col_vec from, col_vec to) {
    look_search state;
    state.base = (obstacle_search){.visit = visit_look, .motion = vec_sub(to, from), .limit = 1};
    state.direction = state.base.motion;
    state.length = vec_length(state.direction);
    state.hit = false;
    state.first = (strike){0};
    if (col_vec_normalize(&state.direction) == COL_OK) {
        convex_sphere(&state.origin, from, 0, near->through->world->options.dimensions == 2);
        surroundings_search(near, (bounds){from, from}, &state.base);
    }
    return (sight){state.hit, state.first.inside,
                   vec_along(from, state.direction, state.first.distance), state.first.normal};
}
