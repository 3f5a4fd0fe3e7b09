/* First the world's trees, for bodies, and then each body's own, for its pieces. */
#include "core/referee/geometry/tree_search.h"

enum { WORK_BATCH = 1024 };

/* A walk's work passes through here, so that it counts toward the effort too. */
static bool refill_from_view(col_work *work) {
    surroundings *near = work->context;
    surroundings_spend(near, WORK_BATCH - work->remaining, COL_OK);
    work->remaining = WORK_BATCH;
    return near->through->status == COL_OK;
}

static convex probe_of(const tree_search *state) {
    if (state->shape) {
        return *state->shape;
    }
    return (convex){.kind = CORE_BOX,
                    .planar = state->near->through->world->options.dimensions == 2,
                    .center = bounds_center(&state->box),
                    .axes = {{vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}},
                    .half_extents = bounds_half(&state->box)};
}

NOT_INLINED void tree_search_pieces(tree_search *state, const sighting *found) {
    operand probe;
    probe.composite = NULL;
    probe.convex = probe_of(state);
    col_shape room;
    operand other;
    view_place(state->near->through, found, &room, &other);
    col_work work = {WORK_BATCH, refill_from_view, state->near};
    state->owner = found;
    state->pieces.work = &work;
    state->pieces.joins_buried = true;
    search_pieces(&state->pieces, &probe, &other);
    state->pieces.work = NULL;
    surroundings_spend(state->near, WORK_BATCH - work.remaining, COL_OK);
    view_fail(state->near->through, state->pieces.status);
}

void tree_search_bodies(tree_search *state, void (*visit)(tree_search *, const sighting *)) {
    view *through = state->near->through;
    sighting found;
    if (view_holds_only(through, &found)) { /* a level's own tree culls better than the world's */
        visit(state, &found);
        return;
    }
    const col_vec *motion = state->pieces.motion;
    double band = CULLING_BANDS * touching_band(bounds_magnitude(&state->box));
    tree_query query = {.kind = motion ? TREE_CAST : TREE_NEAR,
                        .box = bounds_grown(state->box, band),
                        .direction = motion ? *motion : vec_all(0)};
    view_walk walk;
    view_walk_start(&walk, through, &query);
    while (!state->pieces.finished && view_walk_next(&walk, state->pieces.limit, &found)) {
        visit(state, &found);
    }
}
