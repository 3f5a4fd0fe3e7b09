/* Keeps a few momenta that differ most, and picks among them. */
#include "core/referee/ledger/momentum.h"

#include "core/math/tolerance.h"

/* The faster of the two, for as long as either lasts. */
static void join(momentum *kept, const momentum *other) {
    if (vec_square(other->velocity) > vec_square(kept->velocity)) {
        kept->velocity = other->velocity;
    }
    kept->jump.apex = greater(kept->jump.apex, other->jump.apex);
    kept->jump.falls_at = greater(kept->jump.falls_at, other->jump.falls_at);
}

static void make_room(momenta *kept) {
    int first = 0;
    int second = 1;
    double least = INFINITY;
    for (int i = 0; i < kept->count; i++) {
        for (int j = i + 1; j < kept->count; j++) {
            double apart = vec_square(vec_sub(kept->items[i].velocity, kept->items[j].velocity));
            if (apart < least) {
                first = i;
                second = j;
                least = apart;
            }
        }
    }
    join(&kept->items[first], &kept->items[second]);
    kept->items[second] = kept->items[--kept->count];
}

void momenta_add(momenta *kept, const rules *rule, col_vec velocity, double height) {
    if (!rule->falls || vec_is_zero(velocity)) {
        return;
    }
    if (kept->count == MAX_MOMENTA) {
        make_room(kept);
    }
    double speed = rule->take_off_speed + greater(climb_of(rule, velocity), 0);
    arc jump = arc_from(rule, height, speed);
    /* Each air jump keeps the velocity too, for its own rise and fall. */
    jump.apex += rule->settings->air_jumps * rule->settings->jump_height;
    jump.falls_at += rule->settings->air_jumps * 2 * rule->take_off_speed * rule->per_gravity;
    kept->items[kept->count++] = (momentum){velocity, jump};
}

void momenta_prolong(momenta *kept, double apex, double falls_at) {
    for (int i = 0; i < kept->count; i++) {
        join(&kept->items[i], &(momentum){.jump = {.apex = apex, .falls_at = falls_at}});
    }
}

void momenta_expire(momenta *kept, const rules *rule, double height) {
    int count = 0;
    for (int i = 0; i < kept->count && rule->falls; i++) {
        if (arc_ceiling(&kept->items[i].jump, rule) >= height) {
            kept->items[count++] = kept->items[i];
        }
    }
    kept->count = count;
}

/* The square of what is left of `travel` after any part of `help`. */
static double left_after(col_vec travel, col_vec help) {
    double useful = vec_dot(travel, help);
    return vec_square(useful > 0 ? vec_along(travel, help, -lesser(useful / vec_square(help), 1))
                                 : travel);
}

col_vec momenta_choose(const momenta *kept, const rules *rule, col_vec carry, double seconds,
                       col_vec displacement) {
    if (kept->count == 0) {
        return carry;
    }
    col_vec travel = travel_of(rule, displacement);
    col_vec across = travel_of(rule, carry);
    double along = climb_of(rule, carry);
    for (int i = 0; i < kept->count; i++) {
        col_vec thrown = vec_scale(kept->items[i].velocity, seconds);
        col_vec other = travel_of(rule, thrown);
        /* Of two that explain it alike the faster counts, as the claim may be one of a late bunch.
         */
        double lead = left_after(travel, across) - left_after(travel, other);
        bool is_faster = vec_square(other) > vec_square(across) && vec_dot(other, travel) > 0;
        across = lead > TOUCHING_BAND || (lead >= -TOUCHING_BAND && is_faster) ? other : across;
        bool rises = climb_of(rule, displacement) > 0;
        along =
            rises ? greater(along, climb_of(rule, thrown)) : lesser(along, climb_of(rule, thrown));
    }
    return vec_along(across, rule->up, along);
}
