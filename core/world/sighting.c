/* The shapes of a body as a view sees it. */
#include "core/world/view.h"

NOT_INLINED const col_shape *sighting_hitboxes(const sighting *found, col_shape *room) {
    const body_state *state = found->state;
    if (!state->posed && !found->next_posed) {
        return &state->defined->hitboxes;
    }
    *room = posed_shape(&state->defined->hitboxes, state->posed, found->next_posed, found->share);
    return room;
}

typedef struct measuring {
    piece_walk walk;
    view *through;
    const col_pose *pose;
    bounds box;
} measuring;

static bounds close_bounds(view *through, const col_shape *shape, const col_pose *outer);

static void measure_piece(piece_walk *walk, const composite_piece *piece) {
    measuring *state = (measuring *)walk;
    if (piece->shape) {
        bounds box = close_bounds(state->through, piece->shape, state->pose);
        state->box = bounds_union(state->box, box);
    } else {
        for (int i = 0; i < 3; i++) {
            state->box = bounds_with(state->box, pose_outward(state->pose, piece->corners[i]));
        }
    }
    view_spend(state->through, 1);
    walk->finished = state->through->status != COL_OK;
}

static bounds measure_hull(view *through, const col_hull *hull, const col_pose *pose) {
    bounds box = bounds_empty();
    for (size_t i = 0; i < hull->count; i++) {
        box = bounds_with(box, pose_outward(pose, hull->points[i]));
    }
    view_spend(through, (int64_t)hull->count / 4);
    return box;
}

/* The box that a hull or composite keeps is loose once it is turned, or its parts are. */
static bounds close_bounds(view *through, const col_shape *shape, const col_pose *outer) {
    col_pose pose = pose_compose(outer, &shape->pose);
    bool is_loose = !quat_is_identity(pose.rotation) || shape_has_parts(shape);
    if (is_loose && shape->type == COL_HULL) {
        return measure_hull(through, shape->as.hull, &pose);
    }
    if (!is_loose || !shape_is_composite(shape)) {
        return shape_bounds(shape, &pose);
    }
    tree_query everything = {.kind = TREE_NEAR, .box = bounds_endless()};
    measuring state = {
        {.visit = measure_piece, .query = everything}, through, &pose, bounds_empty()};
    composite_walk(shape, &state.walk);
    view_spend(through, state.walk.steps);
    return state.box.min.x <= state.box.max.x ? state.box : shape_bounds(shape, &pose);
}

bounds sighting_bounds(view *through, const sighting *found) {
    const definition *defined = found->state->defined;
    bounds box = close_bounds(through, &defined->shape, &found->pose);
    view_spend(through, 1);
    if (!defined->has_hitboxes) {
        return box;
    }
    col_shape room;
    return bounds_union(box, close_bounds(through, sighting_hitboxes(found, &room), &found->pose));
}
