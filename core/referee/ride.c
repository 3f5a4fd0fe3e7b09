/* A mover is allowed its platform's motion, turning included, and keeps that velocity in a jump. */
#include "core/referee/ride.h"

#include "core/referee/geometry/zones.h"
#include "core/world/history.h"

enum { CREST_SAMPLES = 16, VELOCITY_SAMPLES = 4 };

/* Whether a body, if there is one, has not changed in all the time that a move can look back on. */
static bool is_still(const move *next, const body *asked) {
    const col_world *world = next->through.world;
    double window =
        greater(next->self.rule.settings->burst, world->options.time - world->open.previous_time);
    return !asked || asked->since < lesser(next->seen_at, next->through.at - window);
}

static void note_support(move *next, col_vec position, const footing *under, col_vec velocity) {
    support *noted = &next->known.under;
    noted->height = height_of(&next->self.rule, position) - under->gap;
    noted->rise_speed = climb_of(&next->self.rule, velocity);
    noted->underfoot = footing_is_underfoot(&next->self, under);
    noted->point = under->on.touch.point;
    noted->has_point = true;
    next->carrier = under->on.owner;
    next->known.ground_near.underfoot = under->on.touch.piece.triangle;
    if (next->carrier) {
        noted->epoch = body_state_at(next->carrier, next->through.at, &noted->pose)->epoch;
    }
}

NOT_INLINED static void find_first_support(move *next) {
    view *through = &next->through;
    double at = through->at;
    through->at = clamp(next->known.placed_at, world_oldest_time(through->world), at);
    footing under = footing_under(&next->self, next->position);
    note_support(next, next->position, &under, vec_all(0));
    if (under.on.owner) {
        const rules *rule = &next->self.rule;
        past_footings_add(&next->known.book.air.footings, rule,
                          vec_along(next->position, rule->up, -under.gap), next->known.placed_at);
    }
    next->seen_at = through->at;
    through->at = at;
}

/* A lift may have turned back between two claims, just after its rider jumped. */
NOT_INLINED static double crest_of(const move *next, double seconds) {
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
    ride taken = {.seconds = greater(next->through.at - next->seen_at, 0)};
    if (is_still(next, next->carrier)) {
        taken.supported = next->carrier && next->carrier->now.defined;
        return taken;
    }
    col_pose pose;
    const body_state *platform =
        next->carrier ? body_state_at(next->carrier, next->through.at, &pose) : NULL;
    taken.supported = platform && platform->epoch == known->under.epoch;
    if (taken.supported) {
        taken.carry = pose_carry(&known->under.pose, &pose, next->position);
    }
    double was_rising = known->under.rise_speed;
    if (taken.supported && was_rising > 0 &&
        was_rising * taken.seconds > climb_of(rule, taken.carry)) {
        taken.crest = crest_of(next, taken.seconds);
    }
    return taken;
}

NOT_INLINED static col_vec carry_of_ladder(move *next) {
    view *through = &next->through;
    double at = through->at;
    double left_at = clamp(next->seen_at, world_oldest_time(through->world), at);
    zones found;
    through->at = left_at;
    zones_find(&next->self, next->position, 0, &found);
    through->at = at;
    return is_still(next, found.ladder)
               ? vec_all(0)
               : body_carry(through->world, found.ladder, left_at, at, next->position);
}

void ride_add_ladder(move *next, ride *taken) {
    if (altitude_is_in_zone(&next->known.book.air) && taken->seconds > 0) {
        const rules *rule = &next->self.rule;
        col_vec carry = carry_of_ladder(next);
        /* A mover may fall anyway, and a swimmer need not sink with the water. */
        taken->ladder_carry = climb_of(rule, carry) < 0 ? travel_of(rule, carry) : carry;
        taken->carry = taken->supported ? taken->carry : taken->ladder_carry;
    }
}

void ride_resume(const move *next, const ride *taken, altitude *air) {
    const rules *rule = &next->self.rule;
    const memory *known = &next->known;
    if (taken->crest > 0) { /* which it may have left at any point of this claim */
        foothold top = {known->under.height + taken->crest, .lift_speed = known->under.rise_speed};
        altitude_earlier_footing(air, rule, top, 0, -taken->seconds);
    }
    if (rule->falls && taken->supported) {
        double rise = climb_of(rule, taken->carry);
        altitude_resume(air, rule, known->under.height + rise,
                        taken->seconds > 0 ? rise / taken->seconds : known->under.rise_speed);
        past_footings_renew(&air->footings, taken->carry, rule->now);
    } else if (rule->falls && known->just_placed && next->carrier) {
        /* It may have stood there until the ground went, with no claim that is remembered. */
        altitude_earlier_footing(air, rule, (foothold){.height = known->under.height},
                                 rule->now - next->carrier->since, 0);
    }
}

/* Over the time since the last move, or the last tick if that is longer, as far as history goes. */
NOT_INLINED static col_vec velocity_from_history(const move *next, const ride *taken,
                                                 const body *platform, col_vec position) {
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
    if (is_still(next, under->on.owner)) {
        return vec_all(0);
    }
    if (under->on.owner != next->carrier || !taken->supported || taken->seconds == 0) {
        return velocity_from_history(next, taken, under->on.owner, position);
    }
    return vec_scale(taken->carry, 1 / taken->seconds);
}

/* A body may have turned, or turned back, so its mean velocity need not be the one jumped from. */
NOT_INLINED static void add_momenta_from(move *next, const body *moved, double seconds, col_vec end,
                                         double height) {
    double step = seconds / VELOCITY_SAMPLES;
    for (int i = 0; i < VELOCITY_SAMPLES && step > 0 && moved->since > next->seen_at; i++) {
        double from = next->through.at - seconds + step * i;
        col_vec place = vec_between(next->position, end, (double)i / VELOCITY_SAMPLES);
        col_vec carry = body_carry(next->through.world, moved, from, from + step, place);
        momenta_add(&next->known.book.thrown, &next->self.rule, vec_scale(carry, 1 / step), height);
    }
}

col_vec ride_credit(move *next, const ride *taken, const shove *pushed, col_vec end,
                    const footing *under_end) {
    const rules *rule = &next->self.rule;
    ledger *book = &next->known.book;
    double seconds = lesser(taken->seconds, rules_burst(rule));
    double height = height_of(rule, end);
    if (!vec_is_zero(taken->ladder_carry)) {
        momenta_add(&book->thrown, rule, vec_scale(taken->ladder_carry, 1 / taken->seconds),
                    height_of(rule, vec_add(next->position, taken->ladder_carry)));
    }
    if (is_still(next, next->carrier) && is_still(next, under_end->on.owner) && !pushed->pusher &&
        book->thrown.count == 0) {
        return vec_all(0);
    }
    if (taken->supported) {
        add_momenta_from(next, next->carrier, seconds, end,
                         next->known.under.height + greater(climb_of(rule, taken->carry), 0));
    }
    if (under_end->on.owner && under_end->on.owner != next->carrier) {
        momenta_add(&book->thrown, rule, ground_velocity(next, taken, under_end, end),
                    height - under_end->gap);
    }
    if (pushed->pusher && climb_of(rule, pushed->shift) > 0) { /* by an edge that it was on */
        add_momenta_from(next, pushed->pusher, seconds, end, height_of(rule, next->position));
    }
    col_vec own = vec_sub(vec_sub(end, next->position), pushed->shift);
    bool stays_aboard = next->known.under.underfoot && under_end->on.owner == next->carrier &&
                        footing_is_underfoot(&next->self, under_end);
    col_vec help = stays_aboard ? taken->carry
                                : momenta_choose(&book->thrown, rule, taken->carry, seconds, own);
    help = vec_add(help, pushed->shift);
    allowance_carry(&book->funds, rule, help,
                    vec_is_zero(taken->carry) && !pushed->pusher ? seconds : taken->seconds);
    return help;
}

NOT_INLINED static col_vec carried_to(const move *next, col_vec carry) {
    /* Whatever has moved since may have moved with the mover, like the walls of a carriage. */
    character carried = next->self;
    carried.sunk = NULL;
    carried.unchanged_since = next->seen_at;
    cast_hit found;
    character_cast(&carried, carried.form.sink, next->position, carry, &found);
    return cast_stop(&found, next->position, carry, carried.form.skin);
}

col_vec ride_start(const move *next, col_vec carry) {
    return vec_is_zero(carry) ? next->position : carried_to(next, carry);
}

void ride_settle(move *next, const ride *taken, col_vec end, const footing *under) {
    const rules *rule = &next->self.rule;
    memory *known = &next->known;
    col_vec velocity = ground_velocity(next, taken, under, end);
    bool was_standing = known->under.underfoot;
    note_support(next, end, under, velocity);
    /* One claim near the ground may be a jump that only skims it. */
    if (was_standing && known->under.underfoot) {
        known->book.thrown.count = 0;
    }
    const altitude *air = &known->book.air;
    if (rule->unpaused_now <= air->launched_until) {
        momenta_prolong(&known->book.thrown, altitude_highest(air), air->launched_until);
    }
    momenta_expire(&known->book.thrown, rule, height_of(rule, end));
    momenta_add(&known->book.thrown, rule, velocity, known->under.height);
    known->just_placed = false;
    known->over_steep = under->steep_gap < INFINITY;
    known->downhill = known->over_steep ? under->downhill : vec_all(0);
}
