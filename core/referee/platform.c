/* A mover is allowed its platform's motion, turning included, and keeps that velocity in a jump. */
#include "core/referee/platform.h"

#include "core/world/history.h"

enum { CREST_SAMPLES = 16, MOVES_ROUND_TAKE_OFF = 2 };

/* How a point that is fixed to a body moves between two of its poses. */
static col_vec carried_by(const col_pose *from, const col_pose *to, col_vec point) {
    if (pose_equal(from, to)) {
        return vec_all(0);
    }
    return vec_sub(pose_outward(to, pose_inward(from, point)), point);
}

col_vec carried_between(const body *moved, double earlier, double at, col_vec position) {
    col_pose from;
    col_pose to;
    const body_state *then = body_state_at(moved, earlier, &from);
    const body_state *now = body_state_at(moved, at, &to);
    if (!then || !now || then->epoch != now->epoch) {
        return vec_all(0);
    }
    return vec_negate(carried_by(&to, &from, position));
}

static support support_of(const walker *mover, col_vec position, const ground *under) {
    support found = {.platform = (body *)under->platform,
                     .height = height_of(&mover->rule, position) - under->gap};
    if (found.platform) {
        found.epoch = body_state_at(found.platform, mover->through->at, &found.pose)->epoch;
    }
    return found;
}

static void find_first_support(const walker *mover, mover_state *state, col_vec position) {
    view *through = mover->through;
    double at = through->at;
    through->at = clamp(state->placed_at, world_oldest_time(through->world), at);
    ground under = ground_under(mover, position);
    state->under = support_of(mover, position, &under);
    state->seen_at = through->at;
    through->at = at;
}

/* A lift may have turned back between two claims, just after its rider jumped. */
static double crest_of(const walker *mover, const support *under, double seconds,
                       col_vec position) {
    double crest = 0;
    for (int i = 0; i < CREST_SAMPLES; i++) {
        col_pose pose;
        double time = mover->through->at - seconds * i / CREST_SAMPLES;
        const body_state *then = body_state_at(under->platform, time, &pose);
        if (then && then->epoch == under->epoch) {
            crest =
                greater(crest, climb_of(&mover->rule, carried_by(&under->pose, &pose, position)));
        }
    }
    return crest;
}

ride ride_since_last_move(const walker *mover, mover_state *state, col_vec position) {
    const view *through = mover->through;
    if (state->just_placed) {
        find_first_support(mover, state, position);
    }
    ride taken = {.seconds = greater(through->at - state->seen_at, 0),
                  .velocity = state->drift.velocity};
    col_pose pose;
    const body_state *platform =
        state->under.platform ? body_state_at(state->under.platform, through->at, &pose) : NULL;
    taken.supported = platform && platform->epoch == state->under.epoch;
    if (taken.supported) {
        taken.carry = carried_by(&state->under.pose, &pose, position);
    }
    if (!vec_is_zero(taken.carry) && taken.seconds > 0) {
        taken.velocity = vec_scale(taken.carry, 1 / taken.seconds);
    }
    double was_rising = climb_of(&mover->rule, state->drift.velocity);
    if (taken.supported && was_rising > 0 &&
        was_rising * taken.seconds > climb_of(&mover->rule, taken.carry)) {
        taken.crest = crest_of(mover, &state->under, taken.seconds, position);
    }
    return taken;
}

/* Over the time since the last move, or the last tick if that is longer, as far as history goes. */
static col_vec velocity_from_history(const walker *mover, const ride *taken, const body *platform,
                                     col_vec position) {
    const col_world *world = mover->through->world;
    double at = mover->through->at;
    double window = greater(lesser(taken->seconds, mover->rule.settings->burst),
                            world->options.time - world->open.previous_time);
    double earlier = greater(at - window, world_oldest_time(world));
    if (platform->since <= earlier || earlier >= at) {
        return vec_all(0);
    }
    return vec_scale(carried_between(platform, earlier, at, position), 1 / (at - earlier));
}

col_vec ground_velocity(const walker *mover, const mover_state *state, const ride *taken,
                        const ground *under, col_vec position) {
    if (!under->platform) {
        return vec_all(0);
    }
    if (under->platform != state->under.platform || !taken->supported || taken->seconds == 0) {
        return velocity_from_history(mover, taken, under->platform, position);
    }
    return vec_scale(taken->carry, 1 / taken->seconds);
}

void ride_credit(const walker *mover, const mover_state *state, const ride *taken, col_vec end,
                 const ground *under_end, allowance *funds) {
    const rules *rule = &mover->rule;
    double seconds = lesser(taken->seconds, rule->settings->burst);
    col_vec ridden = vec_scale(taken->velocity, seconds);
    col_vec carry = vec_add(taken->carry, taken->shove);
    if (vec_is_zero(carry)) {
        allowance_carry(funds, rule, ridden, seconds);
    } else {
        allowance_carry(funds, rule, carry, taken->seconds);
    }
    if (!vec_is_zero(state->thrown.velocity)) {
        allowance_coast(funds, rule, vec_scale(state->thrown.velocity, seconds), ridden, seconds);
    }
    if (under_end->platform && under_end->platform != state->under.platform) {
        col_vec velocity = ground_velocity(mover, state, taken, under_end, end);
        /* From one car of a train to the next, the same motion must not count twice. */
        if (vec_dot(velocity, taken->velocity) < vec_square(velocity) / 2) {
            allowance_carry(funds, rule, vec_scale(velocity, seconds), seconds);
        }
    }
}

col_vec ride_start(const walker *mover, const mover_state *state, const ride *taken,
                   col_vec position) {
    col_vec carry = taken->starts_shoved ? vec_add(taken->carry, taken->shove) : taken->carry;
    if (vec_is_zero(carry)) {
        return position;
    }
    /* Whatever has moved since may have moved with the mover, like the walls of a carriage. */
    mover->through->unchanged_since = state->seen_at;
    bump found = walker_cast(mover, mover->sink, position, carry);
    mover->through->unchanged_since = INFINITY;
    return bump_stop(&found, position, carry, mover->skin);
}

static bool is_spent(const momentum *kept, const rules *rule, double height) {
    return !rule->falls || arc_ceiling(&kept->jump, rule) < height;
}

/* Velocities are averages between moves, so the fastest of those round a take-off counts. */
static void note_throw(const rules *rule, mover_state *state, double height, bool standing) {
    momentum *thrown = &state->thrown;
    if (standing || vec_is_zero(thrown->velocity) || is_spent(thrown, rule, height)) {
        *thrown = state->drift;
        state->moves_since_thrown = 0;
    } else if (state->moves_since_thrown < MOVES_ROUND_TAKE_OFF) {
        state->moves_since_thrown++;
        if (vec_dot(state->drift.velocity, thrown->velocity) > vec_square(thrown->velocity)) {
            *thrown = state->drift;
        }
    }
}

/* The ground last passed over may be only an edge, and lower than the take-off. */
static void note_drift(const rules *rule, momentum *drift, col_vec velocity, double height,
                       bool standing) {
    arc jump = arc_from(rule, height, rule->take_off_speed + greater(climb_of(rule, velocity), 0));
    if (!standing && !vec_is_zero(drift->velocity)) {
        jump.apex = greater(jump.apex, drift->jump.apex);
    }
    *drift = (momentum){velocity, jump};
}

void ride_settle(col_world *world, const walker *mover, mover_state *state, const ride *taken,
                 col_vec end, const ground *under) {
    const rules *rule = &mover->rule;
    bool standing = ground_is_underfoot(mover, under);
    col_vec velocity = ground_velocity(mover, state, taken, under, end);
    support next = support_of(mover, end, under);
    if (state->last_take_off.is_new) { /* it may have landed and jumped again between two claims */
        state->thrown = state->drift;
        state->moves_since_thrown = 0;
    }
    if (!vec_is_zero(velocity) && rule->falls) {
        note_drift(rule, &state->drift, velocity, next.height, standing);
    } else if (standing || is_spent(&state->drift, rule, height_of(rule, end))) {
        state->drift.velocity = vec_all(0);
    }
    note_throw(rule, state, height_of(rule, end), standing);
    mover_state_set_support(world, state, next);
    state->just_placed = false;
    state->seen_at = mover->through->at;
    state->on_steep = ground_is_steep(mover, under);
}
