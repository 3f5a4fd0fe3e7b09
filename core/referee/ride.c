/* A mover is allowed its platform's motion, turning included, and keeps that velocity in a jump. */
#include "core/referee/ride.h"

#include "core/world/history.h"

enum { CREST_SAMPLES = 16, MOVES_ROUND_TAKE_OFF = 2 };

static void note_support(move *next, col_vec position, const footing *under) {
    support *noted = &next->known.under;
    noted->height = height_of(&next->self.rule, position) - under->gap;
    noted->underfoot = footing_is_underfoot(&next->self, under);
    next->carrier = under->on.owner;
    if (next->carrier) {
        noted->epoch = body_state_at(next->carrier, next->through.at, &noted->pose)->epoch;
    }
}

static void find_first_support(move *next) {
    view *through = &next->through;
    double at = through->at;
    through->at = clamp(next->known.placed_at, world_oldest_time(through->world), at);
    footing under = footing_under(&next->self, next->position);
    note_support(next, next->position, &under);
    next->seen_at = through->at;
    through->at = at;
}

/* A lift may have turned back between two claims, just after its rider jumped. */
static double crest_of(const move *next, double seconds) {
    const support *under = &next->known.under;
    double crest = 0;
    for (int i = 0; i < CREST_SAMPLES; i++) {
        col_pose pose;
        double time = next->through.at - seconds * i / CREST_SAMPLES;
        const body_state *then = body_state_at(next->carrier, time, &pose);
        if (then && then->epoch == under->epoch) {
            col_vec carry = pose_carry(&under->pose, &pose, next->position);
            crest = greater(crest, climb_of(&next->self.rule, carry));
        }
    }
    return crest;
}

ride ride_since_last_move(move *next) {
    const memory *known = &next->known;
    const rules *rule = &next->self.rule;
    if (known->just_placed) {
        find_first_support(next);
    }
    ride taken = {.seconds = greater(next->through.at - next->seen_at, 0),
                  .velocity = known->drift.velocity};
    col_pose pose;
    const body_state *platform =
        next->carrier ? body_state_at(next->carrier, next->through.at, &pose) : NULL;
    taken.supported = platform && platform->epoch == known->under.epoch;
    if (taken.supported) {
        taken.carry = pose_carry(&known->under.pose, &pose, next->position);
    }
    if (!vec_is_zero(taken.carry) && taken.seconds > 0) {
        taken.velocity = vec_scale(taken.carry, 1 / taken.seconds);
    }
    double was_rising = climb_of(rule, known->drift.velocity);
    if (taken.supported && was_rising > 0 &&
        was_rising * taken.seconds > climb_of(rule, taken.carry)) {
        taken.crest = crest_of(next, taken.seconds);
    }
    return taken;
}

void ride_resume(const move *next, const ride *taken, altitude *air) {
    const rules *rule = &next->self.rule;
    const memory *known = &next->known;
    if (taken->crest > 0) {
        altitude_resume(air, rule, known->under.height + taken->crest,
                        climb_of(rule, known->drift.velocity));
    }
    if (rule->falls && taken->supported) {
        altitude_resume(air, rule, known->under.height + climb_of(rule, taken->carry),
                        climb_of(rule, taken->velocity));
    }
}

/* Over the time since the last move, or the last tick if that is longer, as far as history goes. */
static col_vec velocity_from_history(const move *next, const ride *taken, const body *platform,
                                     col_vec position) {
    const col_world *world = next->through.world;
    double at = next->through.at;
    double window = greater(lesser(taken->seconds, next->self.rule.settings->burst),
                            world->options.time - world->open.previous_time);
    double earlier = greater(at - window, world_oldest_time(world));
    col_pose from;
    col_pose to;
    if (platform->since <= earlier || earlier >= at ||
        !body_poses_between(world, platform, earlier, at, &from, &to)) {
        return vec_all(0);
    }
    return vec_scale(pose_carry(&to, &from, position), -1 / (at - earlier));
}

col_vec ground_velocity(const move *next, const ride *taken, const footing *under,
                        col_vec position) {
    if (!under->on.owner) {
        return vec_all(0);
    }
    if (under->on.owner != next->carrier || !taken->supported || taken->seconds == 0) {
        return velocity_from_history(next, taken, under->on.owner, position);
    }
    return vec_is_zero(taken->carry) ? taken->carry : taken->velocity;
}

void ride_credit(const move *next, const ride *taken, col_vec shove, col_vec end,
                 const footing *under_end, allowance *funds) {
    const rules *rule = &next->self.rule;
    double seconds = lesser(taken->seconds, rule->settings->burst);
    col_vec ridden = vec_scale(taken->velocity, seconds);
    col_vec carry = vec_add(taken->carry, shove);
    if (vec_is_zero(carry)) {
        allowance_carry(funds, rule, ridden, seconds);
    } else {
        allowance_carry(funds, rule, carry, taken->seconds);
    }
    col_vec thrown = next->known.thrown.velocity;
    if (!vec_is_zero(thrown)) {
        allowance_coast(funds, rule, vec_scale(thrown, seconds), ridden, seconds);
    }
    if (under_end->on.owner && under_end->on.owner != next->carrier) {
        col_vec velocity = ground_velocity(next, taken, under_end, end);
        /* From one car of a train to the next, the same motion must not count twice. */
        if (vec_dot(velocity, taken->velocity) < vec_square(velocity) / 2) {
            allowance_carry(funds, rule, vec_scale(velocity, seconds), seconds);
        }
    }
}

col_vec ride_start(const move *next, col_vec carry) {
    if (vec_is_zero(carry)) {
        return next->position;
    }
    /* Whatever has moved since may have moved with the mover, like the walls of a carriage. */
    character carried = next->self;
    carried.sunk = NULL;
    carried.unchanged_since = next->seen_at;
    cast_hit found;
    character_cast(&carried, carried.form.sink, next->position, carry, &found);
    return cast_stop(&found, next->position, carry, carried.form.skin);
}

static bool is_spent(const momentum *kept, const rules *rule, double height) {
    return !rule->falls || arc_ceiling(&kept->jump, rule) < height;
}

/* Velocities are averages between moves, so the fastest of those round a take-off counts. */
static void note_throw(const rules *rule, memory *known, double height, bool standing) {
    momentum *thrown = &known->thrown;
    if (standing || vec_is_zero(thrown->velocity) || is_spent(thrown, rule, height)) {
        *thrown = known->drift;
        known->moves_since_thrown = 0;
    } else if (known->moves_since_thrown < MOVES_ROUND_TAKE_OFF) {
        known->moves_since_thrown++;
        if (vec_dot(known->drift.velocity, thrown->velocity) > vec_square(thrown->velocity)) {
            *thrown = known->drift;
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

void ride_settle(move *next, const ride *taken, col_vec end, const footing *under) {
    const rules *rule = &next->self.rule;
    memory *known = &next->known;
    col_vec velocity = ground_velocity(next, taken, under, end);
    note_support(next, end, under);
    bool standing = known->under.underfoot;
    if (known->last_take_off.is_new) { /* it may have landed and jumped again between two claims */
        known->thrown = known->drift;
        known->moves_since_thrown = 0;
    }
    if (!vec_is_zero(velocity) && rule->falls) {
        note_drift(rule, &known->drift, velocity, known->under.height, standing);
    } else if (standing || is_spent(&known->drift, rule, height_of(rule, end))) {
        known->drift.velocity = vec_all(0);
    }
    note_throw(rule, known, height_of(rule, end), standing);
    known->just_placed = false;
    known->over_steep = under->steep_gap < INFINITY;
    known->downhill = known->over_steep ? under->downhill : vec_all(0);
}
