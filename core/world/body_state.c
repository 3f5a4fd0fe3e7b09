/* The memory and the bounds of posed hitboxes. */
#include "core/world/body_state.h"

#include <stdlib.h>

col_status posing_obtain(definition_table *table, const body_state *former, const double *numbers,
                         size_t count, body_state *next) {
    const col_shape *hitboxes = &next->defined->hitboxes;
    next->posed = NULL;
    if (count == 0) {
        return COL_OK;
    }
    if (former->posed && states_share_hitboxes(former, next) &&
        posing_has_numbers(former->posed, hitboxes->dimensions, numbers, count)) {
        next->posed = former->posed;
        posing_retain(next->posed);
        return COL_OK;
    }
    col_status status = posing_create(hitboxes, numbers, count, &next->posed);
    if (status == COL_OK) {
        table->footprint.held += next->posed->bytes;
    }
    return status;
}

void posing_destroy(definition_table *table, posing *unheld) {
    table->footprint.held -= unheld->bytes;
    free(unheld);
}

static bounds bounds_at(const col_shape *shape, const col_shape *hitboxes, const col_pose *pose) {
    placed_shape own = shape_within(shape, pose);
    placed_shape parts = shape_within(hitboxes, pose);
    return bounds_union(shape_bounds(shape, &own.pose), shape_bounds(hitboxes, &parts.pose));
}

bounds posed_state_bounds(const body_state *state, const col_pose *end, const posing *end_posed) {
    const definition *defined = state->defined;
    if (defined->endless) {
        return bounds_endless();
    }
    const col_pose *start = &state->pose;
    col_shape hitboxes = posed_shape(&defined->hitboxes, state->posed, end_posed, 1);
    if (quat_equal(start->rotation, end->rotation)) {
        return bounds_swept(bounds_at(&defined->shape, &hitboxes, start),
                            vec_sub(end->position, start->position));
    }
    col_pose origin = pose_at(vec_all(0));
    bounds box = bounds_at(&defined->shape, &hitboxes, &origin);
    bounds path = bounds_with((bounds){start->position, start->position}, end->position);
    return bounds_grown(path, bounds_reach(&box));
}
