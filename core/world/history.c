/* Records the past: each change continues its body's latest span, or opens another. */
#include "core/world/history.h"

#include "core/base/array.h"

#include <stdlib.h>

/* This keeps a span's bounds small, and lets spans be forgotten in the order made. */
enum { SPANS_PER_HISTORY = 2 };

/* One change closes at most a rest and a move. */
enum { LEGS_PER_CHANGE = 2 };

/* So a new block of the log is small beside the rest of the history, and lasts for some ticks. */
enum { BLOCK_LEGS_PER_SPAN = 4 };

/* A span's bounds reach ahead of its body by at most this many times the body's size. */
enum { MOST_SIZES_AHEAD = 2 };

static bool can_continue(const col_world *world, const body *changed) {
    const span *latest = changed->latest_span;
    return latest && latest->until == changed->since &&
           pose_equal(&latest->end, &changed->now.pose) &&
           latest->end_posed == changed->now.posed && latest->count + LEGS_PER_CHANGE <= MAX_LEGS &&
           changed->now.defined->endless == latest->endless &&
           world->shelves.ticks - latest->opened_tick < SHORTEST_PERIOD &&
           world->options.time - latest->opened <= world->options.history / SPANS_PER_HISTORY;
}

/* How many more ticks like the open one a span could last. */
static double ticks_left(const col_world *world, const span *past) {
    double now = world->options.time;
    double time_left = past->opened + world->options.history / SPANS_PER_HISTORY - now;
    double ticks = time_left / (now - world->open.previous_time);
    return ticks > 0 ? lesser(ticks, (double)(MAX_LEGS - LEGS_PER_CHANGE - past->count)) : 0;
}

static void begin_phase(span *past) {
    state_retain(&past->owner->now);
    past->last_phase = (phase){past->owner->now, past->count};
}

NOT_INLINED static bool add_phase(col_world *world, span *past) {
    size_t room = past->former_capacity;
    if (!array_reserve(&past->former_phases, &past->former_capacity, past->former_count + 1,
                       sizeof(phase))) {
        return false;
    }
    world->phase_bytes += (past->former_capacity - room) * sizeof(phase);
    past->former_phases[past->former_count++] = past->last_phase;
    begin_phase(past);
    return true;
}

/* Also holds where the body is heading, so that steady motion need not touch the tree again. */
static bounds bounds_ahead(const col_world *world, const span *past, const col_pose *end,
                           const bounds *swept) {
    col_vec motion = vec_sub(end->position, past->owner->now.pose.position);
    if (vec_is_zero(motion) || past->endless) {
        return *swept;
    }
    col_vec size = vec_sub(vec_sub(swept->max, swept->min), vec_abs(motion));
    double most_ticks = MOST_SIZES_AHEAD * vec_magnitude(size) / vec_magnitude(motion);
    return bounds_swept(*swept, vec_scale(motion, lesser(ticks_left(world, past) + 1, most_ticks)));
}

NOT_INLINED static void widen_span(const col_world *world, span *past, const col_pose *end,
                                   const bounds *swept) {
    bounds ahead = bounds_ahead(world, past, end, swept);
    past->covered = bounds_union(past->covered, ahead);
    movable_widen(span_tree(past), past->handle, &ahead);
}

static bool continue_span(col_world *world, span *past, const col_pose *end, const bounds *swept) {
    if (!states_differ_only_in_pose(&past->last_phase.state, &past->owner->now) &&
        !add_phase(world, past)) {
        return false;
    }
    if (!bounds_hold(&past->covered, swept)) {
        widen_span(world, past, end, swept);
    }
    return true;
}

static void follow_span(span *earlier, span *made) {
    earlier->later = made;
    made->earlier = earlier;
    made->ordinal = earlier->ordinal + 1;
    if (span_has_far_earlier(made)) {
        made->far_earlier = earlier;
        while (made->far_earlier->ordinal > span_far_ordinal(made)) {
            made->far_earlier = made->far_earlier->far_earlier;
        }
    }
}

static void link_span(col_world *world, body *owner, span *made) {
    if (owner->latest_span) {
        follow_span(owner->latest_span, made);
    } else {
        owner->first_ordinal = 0;
    }
    world->span_count++;
    owner->latest_span = made;
    owner->holders++;
    *(world->newest_span ? &world->newest_span->next_made : &world->oldest_span) = made;
    world->newest_span = made;
}

static bool shelve(col_world *world, span *made) {
    made->shelved = shelving_obtain(&world->shelves, greater(made->from, world_oldest_time(world)));
    if (!made->shelved) {
        return false;
    }
    made->handle = movable_insert(span_tree(made), &made->covered, made);
    shelving_drop_if_empty(&world->shelves, made->shelved);
    return made->handle != TREE_NONE;
}

NOT_INLINED static bool open_span(col_world *world, body *owner, const col_pose *end,
                                  const bounds *swept) {
    span *made = malloc(sizeof *made);
    if (!made) {
        return false;
    }
    *made = (span){.from = owner->since,
                   .owner = owner,
                   .opened = world->options.time,
                   .opened_tick = world->shelves.ticks,
                   .endless = owner->now.defined->endless};
    made->covered = bounds_ahead(world, made, end, swept);
    if (!shelve(world, made)) {
        free(made);
        return false;
    }
    begin_phase(made);
    link_span(world, owner, made);
    return true;
}

static void drop_phase(col_world *world, span *past) {
    state_release(&world->definitions, &past->last_phase.state);
    past->last_phase = past->former_phases[--past->former_count];
}

static void add_leg(col_world *world, span *past, double from, const body_state *state) {
    world->leg_count++;
    past->legs[past->count++] =
        leg_log_append(&world->legs, (past_leg){from, state->pose, state->angle});
}

static void set_end(col_world *world, span *past, const col_pose *end, posing *end_posed) {
    past->end = *end;
    if (past->end_posed != end_posed) {
        posing_retain(end_posed);
        posing_release(&world->definitions, past->end_posed);
        past->end_posed = end_posed;
    }
}

bool history_record(col_world *world, body *changed, const col_pose *end, posing *end_posed,
                    const bounds *swept) {
    if (!leg_log_has_room(&world->legs, LEGS_PER_CHANGE) &&
        !leg_log_add_block(&world->legs, BLOCK_LEGS_PER_SPAN * world->span_count)) {
        return false;
    }
    bool has_room = can_continue(world, changed)
                        ? continue_span(world, changed->latest_span, end, swept)
                        : open_span(world, changed, end, swept);
    if (!has_room) {
        return false;
    }
    span *latest = changed->latest_span;
    world_note_layer(world, latest->endless ? ENDLESS_PAST_TREE : PAST_TREE, changed->now.defined);
    add_leg(world, latest, changed->since, &changed->now);
    if (world->open.kind == TICKING && changed->since < world->open.previous_time &&
        world->open.previous_time < world->options.time) {
        /* It stood still until then. */
        add_leg(world, latest, world->open.previous_time, &changed->now);
    }
    latest->until = world->options.time;
    latest->shelved->until = world->options.time;
    set_end(world, latest, end, end_posed);
    return true;
}

void history_extend(col_world *world, body *changed, const body_state *end) {
    span *latest = changed->latest_span;
    body_state last = latest->last_phase.state;
    last.pose = latest->legs[latest->count - 1]->pose;
    posing *end_posed = states_share_hitboxes(&last, end) ? end->posed : latest->end_posed;
    bounds box = state_swept_bounds(&last, &end->pose, end_posed);
    movable_widen(span_tree(latest), latest->handle, &box);
    set_end(world, latest, &end->pose, end_posed);
}

/* To one leg or more. */
static void truncate_legs(col_world *world, span *past, size_t count) {
    if (count >= past->count) {
        return;
    }
    while (past->last_phase.first_leg > count) {
        drop_phase(world, past);
    }
    past->until = past->legs[count]->from;
    set_end(world, past, &past->legs[count]->pose, past->last_phase.state.posed);
    if (past->last_phase.first_leg == count) {
        drop_phase(world, past);
    }
    world->leg_count -= past->count - count;
    past->count = count;
}

span *span_destroy(col_world *world, span *past) {
    span *next = past->next_made;
    if (past->earlier) {
        past->earlier->later = past->later;
    }
    *(past->later ? &past->later->earlier : &past->owner->latest_span) = past->earlier;
    span *renumbered = movable_remove(span_tree(past), past->handle);
    if (renumbered) {
        renumbered->handle = past->handle;
    }
    shelving_drop_if_empty(&world->shelves, past->shelved);
    world->span_count--;
    world->leg_count -= past->count;
    for (size_t i = 0; i <= past->former_count; i++) {
        state_release(&world->definitions, &span_phase(past, i)->state);
    }
    posing_release(&world->definitions, past->end_posed);
    body_release(world, past->owner);
    world->phase_bytes -= past->former_capacity * sizeof(phase);
    free(past->former_phases);
    free(past);
    return next;
}

void history_roll_back(col_world *world) {
    size_t recorded = world->leg_count;
    span *kept = world->open.newest_span;
    span **link = kept ? &kept->next_made : &world->oldest_span;
    while (*link) {
        *link = span_destroy(world, *link);
    }
    world->newest_span = kept;
    for (size_t i = 0; i < world->open.change_count; i++) {
        const change *undone = &world->open.changes[i];
        if (undone->latest_span) {
            truncate_legs(world, undone->latest_span, undone->leg_count);
        }
    }
    leg_log_drop_newest(&world->legs, recorded - world->leg_count);
}
