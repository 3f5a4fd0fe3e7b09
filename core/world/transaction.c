/* Ticks and edits: all of their changes stay, or none. Neither end of one can fail. */
#include "core/base/array.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"

enum { CHANGES_AHEAD = 16 };

static void begin(col_world *world, transaction_kind kind) {
    transaction *open = &world->open;
    bodies_free_graveyard(world);
    open->kind = kind;
    world->placing_order.next = 0;
    open->follows_paths = kind == TICKING && world_has_sensors(world);
    open->previous_time = world->options.time;
    open->previous_tick = world->options.tick;
    open->newest_span = world->newest_span;
    open->occupancy_count = world->inside.count;
}

col_status col_world_begin_tick(col_world *world, int64_t tick, double time) {
    if (!isfinite(time)) {
        return COL_INVALID;
    }
    if (world->open.kind != NO_TRANSACTION || tick <= world->options.tick ||
        time < world->options.time) {
        return COL_CONFLICT;
    }
    begin(world, TICKING);
    world->options.tick = tick;
    world->options.time = time;
    return COL_OK;
}

col_status col_world_begin_edit(col_world *world) {
    if (world->open.kind != NO_TRANSACTION) {
        return COL_CONFLICT;
    }
    begin(world, EDITING);
    return COL_OK;
}

change *body_touch(col_world *world, body *touched) {
    transaction *open = &world->open;
    if (touched->change != TREE_NONE) {
        return &open->changes[touched->change];
    }
    if (!array_reserve(&open->changes, &open->change_capacity, open->change_count + 1,
                       sizeof(change))) {
        return NULL;
    }
    if (touched->record) {
        mover_record_save(touched->record);
    }
    touched->change = (uint32_t)open->change_count++;
    touched->holders++;
    definition_retain(touched->now.defined);
    change *noted = &open->changes[touched->change];
    *noted = (change){
        .changed = touched,
        .before = touched->now,
        .since = touched->since,
        .home = touched->home,
        .latest_span = touched->latest_span,
        .leg_count = touched->latest_span ? touched->latest_span->count : 0,
        .first_step = TREE_NONE,
    };
    return noted;
}

void occupancies_truncate(col_world *world, occupancies *list, size_t count) {
    while (list->count > count) {
        const occupancy *dropped = &list->items[--list->count];
        body_release(world, dropped->trigger);
        body_release(world, dropped->inside);
    }
}

void world_tidy(col_world *world) {
    world->open.is_untidy = false;
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        movable_tidy(&world->trees[kind]);
    }
}

static void leave_other_trees(col_world *world, body *settled) {
    for (tree_kind kind = 0; kind < PRESENT_TREES; kind++) {
        bool belongs = settled->now.defined && settled->home == kind;
        if (!belongs && settled->handles[kind] != TREE_NONE) {
            movable_remove(&world->trees[kind], settled->handles[kind]);
            settled->handles[kind] = TREE_NONE;
        }
    }
}

/* Lets go of all that the transaction holds. */
static void finish(col_world *world, bool kept) {
    transaction *open = &world->open;
    for (size_t i = 0; i < open->step_count; i++) {
        definition_release(&world->definitions, open->steps[i].state.defined);
    }
    for (size_t i = 0; i < open->change_count; i++) {
        if (i + CHANGES_AHEAD < open->change_count) {
            body_prefetch(open->changes[i + CHANGES_AHEAD].changed);
        }
        change *done = &open->changes[i];
        leave_other_trees(world, done->changed);
        if (done->changed->record && kept) {
            mover_record_commit(world, done->changed);
        } else if (done->changed->record) {
            mover_record_roll_back(world, done->changed);
        }
        definition_release(&world->definitions, done->before.defined);
        done->changed->change = TREE_NONE;
        body_release(world, done->changed);
    }
    occupancies_truncate(world, &open->sensed_inside, 0);
    if (open->has_pause && kept) {
        pauses_commit(&world->stalls);
    } else if (open->has_pause) {
        pauses_roll_back(&world->stalls);
    }
    open->has_pause = false;
    open->step_count = 0;
    open->change_count = 0;
    open->sensed = false;
    open->kind = NO_TRANSACTION;
    history_forget_before(world, world_oldest_time(world));
    history_keep_within_limit(world);
    world_tidy(world);
}

static void commit_sensing(col_world *world) {
    transaction *open = &world->open;
    if (open->sensed) {
        occupancies former = world->inside;
        world->inside = open->sensed_inside;
        open->sensed_inside = former;
        while (world->unsensed) {
            body_mark_sensed(world->unsensed);
        }
    } else if (world_has_sensors(world)) {
        for (size_t i = 0; i < open->change_count; i++) {
            body_mark_unsensed(world, open->changes[i].changed);
        }
    }
}

void col_world_commit(col_world *world) {
    if (world->open.kind != NO_TRANSACTION) {
        commit_sensing(world);
        finish(world, true);
    }
}

static void undo(col_world *world, change *undone) {
    body *changed = undone->changed;
    body_set_state(world, changed, &undone->before);
    changed->since = undone->since;
    changed->home = undone->home;
    if (changed->now.defined) {
        bounds box = definition_bounds(changed->now.defined, &changed->now.pose);
        movable_move(&world->trees[changed->home], changed->handles[changed->home], &box);
    }
}

void col_world_rollback(col_world *world) {
    transaction *open = &world->open;
    if (open->kind == NO_TRANSACTION) {
        return;
    }
    history_roll_back(world);
    for (size_t i = 0; i < open->change_count; i++) {
        undo(world, &open->changes[i]);
    }
    occupancies_truncate(world, &world->inside, open->occupancy_count);
    world->options.time = open->previous_time;
    world->options.tick = open->previous_tick;
    finish(world, false);
}

size_t col_world_change_count(const col_world *world) {
    return world->open.change_count;
}

col_change col_world_change(const col_world *world, size_t index) {
    const change *noted = &world->open.changes[index];
    const definition *before = noted->before.defined;
    return (col_change){
        .id = noted->changed->id,
        .existed = before != NULL,
        .exists = noted->changed->now.defined != NULL,
        .removed = noted->removed,
        .redefined = noted->redefined,
        .former_data = before ? before->data : NULL,
        .former_data_size = before ? before->data_size : 0,
    };
}
