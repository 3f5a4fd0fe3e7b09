/* Carrying out a move once it has been judged. */
#include "core/referee/moving.h"

#include "core/world/history.h"
#include "core/world/mover_record.h"

double rewound_time(const col_world *world, double at) {
    double now = world->options.time;
    return clamp(at, greater(now - world->options.max_rewind, world_oldest_time(world)), now);
}

col_status find_mover(col_world *world, const char *id, body **found) {
    if (world->open.kind != TICKING || !world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    *found = routine_find(world, id);
    if (!*found) {
        return COL_NOT_FOUND;
    }
    world_tidy(world);
    if (!(*found)->mover) {
        return COL_NOT_A_MOVER;
    }
    /* With many worlds in play, all this has left the cache since the last tick. */
    mover_state_prefetch((*found)->mover);
    history_prefetch(world, *found);
    return COL_OK;
}

col_status mover_travel(col_world *world, body *mover, const path *taken, int64_t epoch) {
    if (!vec_is_valid(path_end(taken), world->options.dimensions)) {
        return COL_INVALID;
    }
    if (!body_touch(world, mover) || !mover_state_reserve(mover, taken->count) ||
        !trail_reserve(&mover->record->way, &world->definitions, taken->count) ||
        !world_reserve_steps(world, taken->count)) {
        return COL_NO_MEMORY;
    }
    body_state next = mover->now;
    next.epoch = epoch;
    for (size_t i = 0; i < taken->count; i++) {
        bool moves = !vec_equal(taken->points[i], mover->now.pose.position);
        if (!moves && epoch == mover->now.epoch) {
            continue;
        }
        next.pose.position = taken->points[i];
        col_status status = body_change(world, mover, &next, false);
        if (status != COL_OK) {
            return status;
        }
        mover_state_add_place(mover->mover, (place){taken->points[i], world->options.time, false});
        trail_add(&mover->record->way, (trail_point){next.defined, next.pose, world->options.time,
                                                     world->options.tick, false});
    }
    return COL_OK;
}
