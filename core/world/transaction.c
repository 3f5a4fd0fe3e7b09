/* Ticks and edits: all of their changes stay, or none. Neither end of one can fail. */
#include "core/base/array.h"
#include "core/world/forgetting.h"
#include "core/world/history.h"
#include "core/world/mover_record.h"
#include "core/world/view.h"

enum { CHANGES_AHEAD = 16 };

/* How many bodies are freed from the graveyard. A transaction buries no more than it frees. */
enum { FREED_PER_TRANSACTION = 1024, FREED_PER_CHANGE = 6 };

/* More would take a small transaction too long to give back. */
enum { MOST_KEPT_ITEMS = 16384 };

static void begin(col_world *world, transaction_kind kind) {
    transaction *open = &world->open;
    bodies_free_graveyard(world, FREED_PER_TRANSACTION);
    open->kind = kind;
    world->placing_order.next = 0;
    open->follows_paths = kind == TICKING && world_has_sensors(world);
    open->previous_time = world->options.time;
    open->previous_tick = world->options.tick;
    open->newest_span = world->newest_span;
    open->previous_known_since = world->known_since;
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
    state_retain(&touched->now);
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

void world_tidy(col_world *world) {
    world->open.is_untidy = false;
    for (int kind = 0; kind < PRESENT_TREES; kind++) {
        movable_tidy(&world->trees[kind]);
    }
    shelving_tidy(&world->shelves);
}

static void leave_other_trees(col_world *world, body *settled) {
    for (tree_kind kind = 0; kind < PRESENT_TREES; kind++) {
        bool belongs = settled->now.defined && settled->home == kind;
        if (!belongs && settled->handles[kind] != TREE_NONE) {
            body *renumbered = movable_remove(&world->trees[kind], settled->handles[kind]);
            if (renumbered) {
                renumbered->handles[kind] = settled->handles[kind];
            }
            settled->handles[kind] = TREE_NONE;
        }
    }
}

/* A list keeps its room only if two transactions in a row have needed it. */
static size_t usual_count(size_t count, size_t previous_count) {
    size_t usual = count < previous_count ? count : previous_count;
    return usual < MOST_KEPT_ITEMS ? usual : MOST_KEPT_ITEMS;
}

static void empty_lists(transaction *open) {
    array_trim(&open->changes, &open->change_capacity,
               usual_count(open->change_count, open->previous_change_count), sizeof(change));
    array_trim(&open->steps, &open->step_capacity,
               usual_count(open->step_count, open->previous_step_count), sizeof(path_step));
    open->previous_change_count = open->change_count;
    open->previous_step_count = open->step_count;
    open->change_count = 0;
    open->step_count = 0;
}

/* Lets go of all that the transaction holds. */
static void finish(col_world *world, bool kept) {
    transaction *open = &world->open;
    for (size_t i = 0; i < open->step_count; i++) {
        state_release(&world->definitions, &open->steps[i].state);
    }
    for (size_t i = 0; i < open->change_count; i++) {
        if (i + CHANGES_AHEAD < open->change_count) {
            body_prefetch(open->changes[i + CHANGES_AHEAD].changed, offsetof(body, now.defined));
        }
        change *done = &open->changes[i];
        leave_other_trees(world, done->changed);
        if (done->changed->record && kept) {
            mover_record_commit(world, done->changed);
        } else if (done->changed->record) {
            mover_record_roll_back(world, done->changed);
        }
        state_release(&world->definitions, &done->before);
        done->changed->change = TREE_NONE;
        body_release(world, done->changed);
    }
    if (open->has_pause && kept) {
        pauses_commit(&world->paused);
    } else if (open->has_pause) {
        pauses_roll_back(&world->paused);
    }
    open->has_pause = false;
    open->sensed = false;
    open->kind = NO_TRANSACTION;
    if (world->options.time > open->previous_time) {
        shelving_count_tick(&world->shelves, world->options.time);
    }
    forget_in_proportion(world, open->change_count);
    empty_lists(open);
    placing_order_trim(&world->placing_order);
    world_tidy(world);
}

static bool is_near_a_trigger(const col_world *world, const body *asked) {
    view through = view_at(world, world->options.time, NULL);
    through.solids = false;
    through.triggers = true;
    view_walk walk;
    view_walk_start_near(&walk, &through, definition_bounds(asked->now.defined, &asked->now.pose));
    sighting found;
    return view_walk_next(&walk, 0, &found);
}

/* The next tick must not be left to pay for a large edit that no trigger can notice. */
static bool may_have_events(const col_world *world, const body *changed) {
    const definition *defined = changed->now.defined;
    return changed->stays[AS_TRIGGER] || changed->stays[AS_OCCUPANT] ||
           (defined && (defined->trigger || is_near_a_trigger(world, changed)));
}

static void commit_sensing(col_world *world) {
    transaction *open = &world->open;
    if (open->sensed) {
        while (world->unsensed) {
            body_mark_sensed(world->unsensed);
        }
    } else if (world_has_sensors(world)) {
        for (size_t i = 0; i < open->change_count; i++) {
            if (may_have_events(world, open->changes[i].changed)) {
                body_mark_unsensed(world, open->changes[i].changed);
            }
        }
    }
}

void col_world_commit(col_world *world) {
    if (world->open.kind != NO_TRANSACTION) {
        bodies_free_graveyard(world, FREED_PER_CHANGE * world->open.change_count);
        commit_sensing(world);
        stays_commit(world);
        layers_commit(&world->definitions.layers);
        finish(world, true);
    }
}

static void undo(col_world *world, change *undone) {
    body *changed = undone->changed;
    body_set_state(world, changed, &undone->before);
    changed->since = undone->since;
    changed->home = undone->home;
    if (changed->now.defined) {
        bounds box = state_bounds(&changed->now);
        movable_move(&world->trees[changed->home], changed->handles[changed->home], &box);
    }
}

void col_world_rollback(col_world *world) {
    transaction *open = &world->open;
    if (open->kind == NO_TRANSACTION) {
        return;
    }
    bodies_free_graveyard(world, FREED_PER_CHANGE * open->change_count);
    world->options.time = open->previous_time;
    world->options.tick = open->previous_tick;
    world->known_since = open->previous_known_since;
    history_roll_back(world);
    for (size_t i = 0; i < open->change_count; i++) {
        undo(world, &open->changes[i]);
    }
    stays_roll_back(world);
    layers_reinstate(&world->definitions.layers, NULL);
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
        .redefined = noted->redefined || noted->accelerated,
        .jumped = noted->jumped,
        .only_moved = before && !noted->redefined,
        .made_room = before && definition_has_retired_layer(&world->definitions, before),
        .posed = noted->posed,
        .former_data = before ? before->data : NULL,
        .former_data_size = before ? before->data_size : 0,
    };
}
