/* Changing a body: its state, its place in the trees, its past and its path. */
#include "core/base/array.h"
#include "core/world/history.h"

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
