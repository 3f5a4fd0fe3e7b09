/* Changing a body: its state, its place in the trees, its past and its path. */
#include "core/base/array.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"

static void count_in(col_world *world, const body *counted, definition *defined) {
    world->body_count++;
    world->trigger_count += defined->trigger;
    world->mover_count += defined->is_mover;
    world->present_body_bytes += body_bytes(counted);
    footprint_begin_use(&world->definitions.footprint, &defined->footprint);
    definition_begin_use(defined);
    definition_retain(defined);
}

static void count_out(col_world *world, const body *counted, definition *defined) {
    world->body_count--;
    world->trigger_count -= defined->trigger;
    world->mover_count -= defined->is_mover;
    world->present_body_bytes -= body_bytes(counted);
    footprint_end_use(&world->definitions.footprint, &defined->footprint);
    definition_end_use(defined, world->options.time);
    definition_release(&world->definitions, defined);
}

NOT_INLINED static void recount(col_world *world, const body *changed, definition *former) {
    if (changed->now.defined) {
        count_in(world, changed, changed->now.defined);
    }
    if (former) {
        count_out(world, changed, former);
    }
}

NOT_INLINED static void exchange_posings(col_world *world, posing *former, posing *next) {
    footprint *counted = &world->definitions.footprint;
    counted->in_use += next ? next->bytes : 0;
    counted->in_use -= former ? former->bytes : 0;
    posing_retain(next);
    posing_release(&world->definitions, former);
}

void body_set_state(col_world *world, body *changed, const body_state *next) {
    definition *former = changed->now.defined;
    if (changed->now.posed != next->posed) {
        exchange_posings(world, changed->now.posed, next->posed);
    }
    changed->now = *next;
    if (former != next->defined) {
        recount(world, changed, former);
    }
}

static tree_kind home_for(const body *changed, const body_state *next) {
    if (next->defined->endless) {
        return ENDLESS_TREE;
    }
    if (next->defined->trigger) {
        return TRIGGER_TREE;
    }
    bool has_moved = changed->now.defined &&
                     (changed->home == MOVING_TREE || !pose_equal(&changed->now.pose, &next->pose));
    return has_moved || next->defined->is_mover ? MOVING_TREE : STILL_TREE;
}

bool world_reserve_steps(col_world *world, size_t count) {
    transaction *open = &world->open;
    return !open->follows_paths || array_reserve(&open->steps, &open->step_capacity,
                                                 open->step_count + count, sizeof(path_step));
}

static void note_step(col_world *world, change *noted, const body_state *next, bool smooth) {
    transaction *open = &world->open;
    uint32_t step = (uint32_t)open->step_count++;
    state_retain(next);
    open->steps[step] = (path_step){*next, smooth, TREE_NONE};
    *(noted->first_step == TREE_NONE ? &noted->first_step : &open->steps[noted->last_step].next) =
        step;
    noted->last_step = step;
}

static bool note_past(col_world *world, const change *noted, const body_state *next,
                      const bounds *next_box, bool smooth) {
    body *changed = noted->changed;
    double time = world->options.time;
    if (!changed->now.defined || world->options.history == 0) {
        return true;
    }
    smooth = smooth && world->open.previous_time < time;
    if (changed->since < time) {
        const body_state *now = &changed->now;
        const col_pose *end = smooth ? &next->pose : &now->pose;
        bool is_reposed = smooth && next->posed != now->posed && states_share_hitboxes(now, next);
        posing *end_posed = is_reposed ? next->posed : now->posed;
        bool only_shifts = smooth && next->defined == now->defined && !is_reposed &&
                           !now->defined->endless && quat_equal(now->pose.rotation, end->rotation);
        bounds swept = only_shifts
                           ? bounds_swept(*next_box, vec_sub(now->pose.position, end->position))
                           : state_swept_bounds(now, end, end_posed);
        return history_record(world, changed, end, end_posed, &swept);
    }
    if (smooth && !noted->jumped) {
        history_extend(world, changed, next);
    }
    return true;
}

col_status body_change(col_world *world, body *changed, const body_state *next, bool teleport) {
    change *noted = &world->open.changes[changed->change];
    bool smooth = !teleport && changed->now.defined && next->defined;

    tree_kind home = changed->home;
    bounds box = bounds_empty();
    if (next->defined) {
        home = home_for(changed, next);
        box = state_bounds(next);
        if (changed->handles[home] == TREE_NONE) {
            changed->handles[home] = movable_insert(&world->trees[home], &box, changed);
        }
        if (changed->handles[home] == TREE_NONE) {
            return COL_NO_MEMORY;
        }
    }
    if (!world_reserve_steps(world, 1) || !note_past(world, noted, next, &box, smooth)) {
        return COL_NO_MEMORY;
    }
    if (next->defined) {
        movable_move(&world->trees[home], changed->handles[home], &box);
        world_note_layer(world, home, next->defined);
    }
    if (world->open.follows_paths) {
        note_step(world, noted, next, smooth);
    }
    noted->jumped |= !smooth;
    noted->removed |= !next->defined;
    noted->redefined |= next->defined != changed->now.defined;
    noted->posed |= next->posed != changed->now.posed;
    noted->accelerated |= !vec_equal(next->velocity, changed->now.velocity);
    changed->home = home;
    changed->since = world->options.time;
    body_set_state(world, changed, next);
    return COL_OK;
}

/* A change that the game makes, as opposed to one that the referee has judged. */
static col_status apply(col_world *world, body *changed, const body_state *next, bool teleport) {
    if (!body_touch(world, changed) || !mover_record_prepare(world, changed, next)) {
        return COL_NO_MEMORY;
    }
    world->open.is_untidy = true;
    definition *former = changed->now.defined;
    col_vec former_position = changed->now.pose.position;
    definition_retain(former);
    col_status status = body_change(world, changed, next, teleport);
    if (status == COL_OK) {
        mover_record_follow(world, changed, former, former_position, teleport);
    }
    definition_release(&world->definitions, former);
    return status;
}

static bool read_pose(const col_world *world, col_vec position, const col_quat *rotation,
                      double angle, body_state *next) {
    int dimensions = world->options.dimensions;
    next->pose.position = position;
    next->pose.rotation = dimensions == 2 ? col_quat_from_angle(angle) : *rotation;
    next->angle = dimensions == 2 ? angle : 0;
    return vec_is_valid(position, dimensions) && length_is_valid(fabs(next->angle)) &&
           col_quat_normalize(&next->pose.rotation) == COL_OK;
}

/* Between ticks, every change of pose is a teleport. */
static bool is_teleport(const col_world *world, const body *changed, const body_state *next,
                        bool asked) {
    bool edited = world->open.kind == EDITING && !pose_equal(&changed->now.pose, &next->pose);
    return changed->now.defined && (asked || edited);
}

static int64_t next_epoch(const body *changed, bool teleport) {
    if (!changed->now.defined) {
        return 0;
    }
    return changed->now.epoch + (teleport && changed->now.epoch < INT64_MAX);
}

/* The layers of the definition that the body gives up may make room for those that it takes. */
static col_status define(col_world *world, const col_body *described, const definition *replaced,
                         col_work *work, definition **obtained) {
    definition_request request = {described, world->options.dimensions, replaced, work};
    if (replaced) {
        definition_end_use(replaced, world->options.time);
    }
    col_status status = definition_obtain(&world->definitions, &request, obtained);
    if (replaced) {
        definition_begin_use(replaced);
    }
    return status;
}

/* So that the moves of a world that has no such bodies need not look for them. */
static void note_kind(col_world *world, const definition *defined) {
    world->has_had_one_way |= defined->is_one_way;
    world->has_had_zones |= defined->has_climb || defined->launches;
    world->fastest_launch = greater(world->fastest_launch, vec_length(defined->launch.velocity));
}

static col_status put(col_world *world, const col_body *described, body_state next, bool teleport,
                      col_work *work) {
    body *changed = body_obtain(world, described->id);
    if (!changed) {
        return COL_NO_MEMORY;
    }
    col_status status = define(world, described, changed->now.defined, work, &next.defined);
    if (status == COL_OK) {
        status = posing_obtain(&world->definitions, &changed->now, described->hitbox_poses,
                               described->hitbox_pose_count, &next);
    }
    if (status == COL_OK) {
        note_kind(world, next.defined);
        teleport = is_teleport(world, changed, &next, teleport);
        next.epoch = described->epoch >= 0 ? described->epoch : next_epoch(changed, teleport);
        status = apply(world, changed, &next, teleport);
    }
    state_release(&world->definitions, &next);
    body_release(world, changed);
    return status;
}

col_status col_world_put_within(col_world *world, const col_body *described, bool teleport,
                                col_work *work) {
    if (!world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    body_state next = {.velocity = described->velocity};
    if (!described->id || !vec_is_valid(next.velocity, world->options.dimensions) ||
        !read_pose(world, described->position, &described->rotation, described->angle, &next)) {
        return COL_INVALID;
    }
    layer_table *layers = &world->definitions.layers;
    const named_layer *retired = layers->retired;
    col_status status = put(world, described, next, teleport, work);
    if (status == COL_OK) {
        world->known_since = greater(world->known_since, layers_shown_until(layers, retired));
    } else {
        layers_reinstate(layers, retired);
    }
    return status;
}

col_status col_world_put(col_world *world, const col_body *described, bool teleport) {
    return col_world_put_within(world, described, teleport, NULL);
}

FOR_EACH_CPU __attribute__((flatten)) static col_status place(col_world *world, const char *id,
                                                              const col_vec *position,
                                                              const col_quat *rotation,
                                                              double angle, bool teleport) {
    body *changed = placing_order_find(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    body_state next = changed->now;
    if (!read_pose(world, *position, rotation ? rotation : &changed->now.pose.rotation, angle,
                   &next)) {
        return COL_INVALID;
    }
    teleport = is_teleport(world, changed, &next, teleport);
    if (!teleport && next.angle == changed->now.angle &&
        pose_equal(&next.pose, &changed->now.pose)) {
        return COL_OK;
    }
    next.epoch = next_epoch(changed, teleport);
    return apply(world, changed, &next, teleport);
}

col_status col_world_place(col_world *world, const char *id, const col_vec *position,
                           const col_quat *rotation, double angle, bool teleport) {
    return place(world, id, position, rotation, angle, teleport);
}

col_status col_world_pose_hitboxes(col_world *world, const char *id, const double *poses,
                                   size_t count) {
    body *changed = body_find_present(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    body_state next = changed->now;
    col_status status = posing_obtain(&world->definitions, &changed->now, poses, count, &next);
    if (status == COL_OK && next.posed != changed->now.posed) {
        world->open.is_untidy = true;
        status =
            body_touch(world, changed) ? body_change(world, changed, &next, false) : COL_NO_MEMORY;
    }
    posing_release(&world->definitions, next.posed);
    return status;
}

col_status col_world_remove(col_world *world, const char *id) {
    body *changed = body_find_present(world, id);
    if (!world_accepts_changes(world) || !changed) {
        return changed ? COL_CONFLICT : COL_NOT_FOUND;
    }
    return apply(world, changed, &(body_state){.pose = changed->now.pose}, false);
}
