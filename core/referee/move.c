/* Opens a move, and carries it out once it has been judged. */
#include "core/referee/move.h"

#include "core/world/history.h"

col_status find_mover(col_world *world, const char *id, body **found) {
    if (world->open.kind != TICKING || !world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    *found = placing_order_find(world, id);
    if (!*found) {
        return COL_NOT_FOUND;
    }
    if (world->open.is_untidy) {
        world_tidy(world);
    }
    if (!(*found)->now.defined->is_mover) {
        return COL_NOT_A_MOVER;
    }
    /* With many worlds in play, this has left the cache since the last tick. */
    history_prefetch(*found);
    trail_prefetch(&(*found)->record->way);
    return COL_OK;
}

static void open_geometry(move *next, const sighting *mover) {
    surroundings_open(&next->near, &next->through);
    character_init(&next->self, &next->near, mover);
    next->position = mover->pose.position;
    next->is_near_zones = false;
    next->turn.is_asked = next->has_turned = false;
}

static col_quat rotation_of(const move *next) {
    return next->has_turned ? next->turn.rotation : next->self.began.rotation;
}

NOT_INLINED static void recall_last_ground(move *next) {
    const support *under = &next->known.under;
    next->stood = (last_ground){.is_known = under->has_point && !next->known.just_placed};
    next->self.stood = &next->stood;
    if (!next->stood.is_known || !next->carrier) {
        return;
    }
    col_pose pose;
    const body_state *state = body_state_at(next->carrier, next->through.at, &pose);
    next->stood.point = under->point;
    next->stood.owner = next->carrier;
    if (state && state->epoch == under->epoch) {
        next->stood.point = vec_add(under->point, pose_carry(&under->pose, &pose, under->point));
    }
}

void move_open(move *next, const body *mover) {
    const mover_facts *facts = &mover->record->now;
    sighting present = sighting_now(mover);
    open_geometry(next, &present);
    memory_recall(&next->known, next->through.world, mover);
    next->carrier = facts->carrier;
    next->seen_at = facts->seen_at;
    double seen_at = facts->seen_at > -INFINITY ? facts->seen_at : next->known.placed_at;
    next->came_from =
        (last_place){facts->fitted, greater(seen_at, facts->fitted.time), &next->known.ways_out};
    if (next->through.world->has_had_one_way) {
        recall_last_ground(next);
    }
}

void move_open_afresh(move *next, const sighting *mover) {
    double at = next->through.at;
    open_geometry(next, mover);
    next->known = (memory){.clear_margin = INFINITY};
    next->carrier = NULL;
    next->seen_at = at;
    next->came_from =
        (last_place){{mover->state->defined, mover->pose, at}, at, &next->known.ways_out};
    recall_last_ground(next);
}

void move_gather(move *next, col_vec end) {
    if (next->through.world->has_had_one_way) {
        const support *under = &next->known.under;
        next->last_move = (last_view){next->seen_at, next->carrier, &under->pose, under->epoch};
        next->self.last_move = &next->last_move;
    }
    triangle_list_follow(&next->known.ground_near, next->carrier);
    character_gather(&next->self, next->position, end, &next->known.ground_near);
}

/* Whether its last move left it clear, and neither it nor anything near it has changed since. */
static bool is_still_clear(const move *next, double margin, col_vec position) {
    const fit *fitted = &next->came_from.fitted;
    const body_state *now = &next->through.self->now;
    if (next->known.clear_margin > margin || !next->near.is_gathered) {
        return false;
    }
    return next->near.changed_at < fitted->time && fitted->defined == now->defined &&
           pose_equal(&fitted->pose, &(col_pose){position, now->pose.rotation});
}

void move_start_at(move *next, double margin, col_vec position) {
    character *self = &next->self;
    self->sunk = NULL;
    /* A shape that is shrunk by no more than its skin has no room for rounding on top of that. */
    double tested = margin > self->form.skin ? margin : 0;
    next->cleared_margin = margin;
    if (!is_still_clear(next, margin, position) && character_is_sunk(self, tested, position)) {
        overlap_find(&next->sunk, self, margin, position, &next->came_from);
        self->sunk = &next->sunk;
    }
}

void move_keep_sides(move *next, col_vec position) {
    next->known.ways_out = next->sunk.ways;
    next->came_from.fitted.pose.position = position;
    next->came_from.seen_at = next->through.at;
}

NOT_INLINED void move_forget_sides(move *next, col_vec position) {
    const body_state *mover = &next->through.self->now;
    next->known.ways_out.count = 0;
    next->known.clear_margin = INFINITY;
    next->came_from.fitted = (fit){mover->defined, {position, rotation_of(next)}, next->through.at};
    next->came_from.seen_at = next->through.at;
    move_start_at(next, next->self.form.sink, position);
}

void move_turn(move *next) {
    character_set_rotation(&next->self, next->turn.rotation);
    next->has_turned = true;
}

/* Notes what the shape that claims are judged by is still sunk in, and returns the last fit. */
static fit note_overlap(move *next, const body *mover, col_vec end) {
    character *self = &next->self;
    fit fitted = {mover->now.defined, {end, rotation_of(next)}, next->through.at};
    bool began_sunk = self->sunk != NULL;
    self->sunk = NULL;
    next->known.clear_margin = began_sunk ? INFINITY : next->cleared_margin;
    if (!began_sunk || !character_is_sunk(self, self->form.sink, end)) {
        next->known.ways_out.count = 0;
        return fitted;
    }
    move_keep_sides(next, end);
    overlap_find(&next->sunk, self, self->form.sink, end, &next->came_from);
    next->known.ways_out = next->sunk.ways;
    return next->came_from.fitted;
}

/* Only triggers need the body itself to pass each corner. */
static col_status travel(col_world *world, body *mover, const path *taken, int64_t epoch) {
    body_state next = mover->now;
    next.epoch = epoch;
    size_t first = world->open.follows_paths ? 0 : taken->count - 1;
    bool leaves = taken->count > 1 || epoch != mover->now.epoch;
    col_vec last = mover->now.pose.position;
    for (size_t i = first; i < taken->count; i++) {
        next.pose.position = taken->points[i];
        bool moves = !vec_equal(next.pose.position, mover->now.pose.position);
        if (moves || (leaves && i + 1 == taken->count)) {
            col_status status = body_change(world, mover, &next, false);
            if (status != COL_OK) {
                return status;
            }
        }
    }
    for (size_t i = vec_equal(taken->points[0], last); i < taken->count; i++) {
        next.pose.position = taken->points[i];
        trail_add(&mover->record->way, (trail_point){next.defined, next.pose, world->options.time,
                                                     world->options.tick, false});
    }
    return COL_OK;
}

NOT_INLINED static col_status turn_in_place(col_world *world, body *mover,
                                            const claimed_turn *made) {
    body_state next = mover->now;
    next.pose.rotation = made->rotation;
    next.angle = made->angle;
    if (next.angle == mover->now.angle && pose_equal(&next.pose, &mover->now.pose)) {
        return COL_OK;
    }
    col_status status = body_change(world, mover, &next, false);
    if (status == COL_OK) {
        trail_add(&mover->record->way, (trail_point){next.defined, next.pose, world->options.time,
                                                     world->options.tick, false});
    }
    return status;
}

col_status move_carry_out(move *next, col_world *world, body *mover, const path *taken,
                          int64_t epoch) {
    if (!vec_is_valid(path_end(taken), world->options.dimensions)) {
        return COL_INVALID;
    }
    fit fitted = note_overlap(next, mover, path_end(taken));
    if (next->through.status != COL_OK) {
        return next->through.status;
    }
    size_t steps = taken->count + next->has_turned;
    if (!body_touch(world, mover) ||
        !trail_reserve(&mover->record->way, &world->definitions, steps) ||
        !world_reserve_steps(world, steps)) {
        return COL_NO_MEMORY;
    }
    col_status status = travel(world, mover, taken, epoch);
    if (status == COL_OK && next->has_turned) {
        status = turn_in_place(world, mover, &next->turn);
    }
    if (status == COL_OK) {
        memory_store(&next->known, mover);
        mover_record_set_fit(world, mover->record, fitted);
        mover_record_set_carrier(world, mover->record, (body *)next->carrier);
        mover->record->now.seen_at = next->through.at;
    }
    return status;
}
