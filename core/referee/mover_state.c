/* Copying a mover's state for a transaction, and keeping it in step with the game's own changes. */
#include "core/referee/mover_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPARE_PLACES = 4,
    /* Only a flood of claims, or a very long burst, needs more; every other place then goes. */
    MAX_PLACES = 512
};

static size_t size_for(size_t places) {
    return sizeof(mover_state) + places * sizeof(place);
}

/* How many of the oldest places the mover left more than `burst` seconds ago. */
static size_t count_stale_places(const mover_state *state, double oldest) {
    size_t stale = 0;
    while (stale + 1 < state->place_count && state->places[stale + 1].time < oldest) {
        stale++;
    }
    return stale;
}

bool mover_state_fork(col_world *world, body *mover) {
    const mover_state *state = mover->mover;
    double oldest = world->options.time - mover->now.defined->mover.burst - TIME_MARGIN;
    size_t stale = count_stale_places(state, oldest);
    size_t count = state->place_count - stale;
    mover_state *copy = malloc(size_for(count + SPARE_PLACES));
    if (!copy) {
        return false;
    }
    *copy = *state;
    memcpy(copy->places, state->places + stale, count * sizeof(place));
    copy->place_count = count;
    copy->place_capacity = count + SPARE_PLACES;
    if (copy->under.platform) {
        copy->under.platform->holders++;
    }
    mover->mover = copy;
    return true;
}

void mover_state_free(col_world *world, mover_state *state) {
    if (state) {
        body_release(world, state->under.platform);
        free(state);
    }
}

static void thin_places(mover_state *state) {
    size_t kept = 1;
    for (size_t i = 2; i < state->place_count; i += 2) {
        place merged = state->places[i];
        merged.jumped |= state->places[i - 1].jumped;
        state->places[kept++] = merged;
    }
    if (state->place_count % 2 == 0) {
        state->places[kept++] = state->places[state->place_count - 1];
    }
    state->place_count = kept;
}

bool mover_state_reserve(body *mover, size_t places) {
    mover_state *state = mover->mover;
    if (state->place_count > MAX_PLACES) {
        thin_places(state);
    }
    if (state->place_count + places <= state->place_capacity) {
        return true;
    }
    size_t capacity = 2 * state->place_count + places;
    state = realloc(state, size_for(capacity));
    if (!state) {
        return false;
    }
    state->place_capacity = capacity;
    mover->mover = state;
    return true;
}

void mover_state_add_place(mover_state *state, place arrived) {
    state->places[state->place_count++] = arrived;
}

bool mover_state_prepare(body *changed, const body_state *next) {
    if (!next->defined || !next->defined->is_mover) {
        return true;
    }
    if (!changed->mover) {
        changed->mover = calloc(1, size_for(SPARE_PLACES));
        if (!changed->mover) {
            return false;
        }
        changed->mover->place_capacity = SPARE_PLACES;
    }
    return mover_state_reserve(changed, 1);
}

void mover_state_set_support(col_world *world, mover_state *state, support under) {
    if (under.platform) {
        under.platform->holders++;
    }
    body_release(world, state->under.platform);
    state->under = under;
}

void mover_state_add_jump(mover_state *state, const rules *rule, arc jump) {
    arcs_add(&state->jumps, rule, jump);
    state->ceiling = greater(state->ceiling, arc_ceiling(&jump, rule));
}

void mover_state_trust_height(mover_state *state, const rules *rule, double height) {
    if (rule->falls) {
        state->ceiling = arcs_ceiling(&state->jumps, rule);
        if (height > state->ceiling) {
            mover_state_add_jump(state, rule, arc_from(rule, height, rule->take_off_speed));
        }
    }
}

void mover_state_follow(col_world *world, body *changed, mover_edit edit) {
    mover_state *state = changed->mover;
    if (!changed->now.defined || !changed->now.defined->is_mover) {
        mover_state_free(world, state);
        changed->mover = NULL;
        return;
    }
    rules rule = rules_for(world, changed->now.defined);
    col_vec position = changed->now.pose.position;
    if (edit.fresh) {
        state->funds = allowance_full(&rule);
        state->seen_at = -INFINITY;
    }
    if (edit.fresh || edit.teleported || (edit.was_flying && rule.falls)) {
        state->jumps.count = 0;
        state->drift = state->thrown = (momentum){0};
        state->last_take_off = (take_off){0};
        state->on_steep = false;
        mover_state_trust_height(state, &rule, height_of(&rule, position));
    }
    if (edit.fresh || edit.teleported || edit.moved) {
        mover_state_set_support(world, state, (support){0});
        state->just_placed = true;
        state->placed_at = rule.now;
        mover_state_trust_height(state, &rule, height_of(&rule, position));
        mover_state_add_place(state, (place){position, rule.now, edit.fresh || edit.teleported});
    }
}

/* The client takes off from wherever it is when the push reaches it, up to `burst` later. */
static void launch(mover_state *state, const rules *rule, double height, double speed) {
    double highest = greater(height, state->ceiling - rule->settings->tolerance);
    arc jump = arc_from(rule, highest, speed);
    jump.least_fall -= rule->settings->burst;
    mover_state_add_jump(state, rule, jump);
}

col_status col_world_push(col_world *world, const char *id, const col_vec *velocity,
                          double seconds) {
    body *pushed = body_find_present(world, id);
    if (!pushed || !pushed->mover) {
        return pushed ? COL_NOT_A_MOVER : COL_NOT_FOUND;
    }
    if (!vec_is_valid(*velocity, world->options.dimensions) || !length_is_valid(seconds)) {
        return COL_INVALID;
    }
    if (!world_accepts_changes(world)) {
        return COL_CONFLICT;
    }
    if (!body_touch(world, pushed)) {
        return COL_NO_MEMORY;
    }
    rules rule = rules_for(world, pushed->now.defined);
    allowance_refill(&pushed->mover->funds, &rule);
    allowance_push(&pushed->mover->funds, &rule, *velocity, seconds);
    if (climb_of(&rule, *velocity) > 0) {
        launch(pushed->mover, &rule, height_of(&rule, pushed->now.pose.position),
               climb_of(&rule, *velocity));
    }
    return COL_OK;
}
