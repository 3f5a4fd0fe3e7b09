/* The shapes of a body as a view sees it. */
#include "core/world/view.h"

const col_shape *sighting_hitboxes(const sighting *found, col_shape *room) {
    const body_state *state = found->state;
    if (!state->posed && !found->next_posed) {
        return &state->defined->hitboxes;
    }
    *room = posed_shape(&state->defined->hitboxes, state->posed, found->next_posed, found->share);
    return room;
}

typedef struct measuring {
    piece_walk walk;
    const col_pose *pose;
    bounds box;
} measuring;

static void measure_part(piece_walk *walk, const composite_piece *part) {
    measuring *state = (measuring *)walk;
    placed_shape placed = shape_within(part->shape, state->pose);
    state->box = bounds_union(state->box, shape_bounds(placed.shape, &placed.pose));
    walk->steps++;
}

/* A compound's own box is loose once it is turned or posed, so its parts are measured. */
static bounds close_bounds(view *through, const col_shape *shape, const col_pose *outer) {
    col_pose pose = pose_compose(outer, &shape->pose);
    if (shape->type != COL_COMPOUND) {
        return shape_bounds(shape, &pose);
    }
    tree_query everything = {.kind = TREE_NEAR, .box = bounds_endless()};
    measuring state = {{.visit = measure_part, .query = everything}, &pose, bounds_empty()};
    composite_walk(shape, &state.walk);
    view_spend(through, state.walk.steps);
    return state.box;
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
