/* Follows a path in order, so that footing helps only the part of it that comes after. */
#include "core/referee/claims/verifier.h"

#include "core/referee/claims/holds.h"
#include "core/referee/ledger/abilities.h"

enum { MAX_SAMPLES = 64, SLOPE_SAMPLES = 4 };

const footing *verifier_footing(const verifier *judge, col_vec position, footing *room) {
    if (vec_equal(position, judge->end)) {
        return judge->under_end;
    }
    *room = footing_under(&judge->next->self, position);
    return room;
}

/* A long drop that is steep at only one end may have been mostly a fall through the air. */
NOT_INLINED static double steep_share(const verifier *judge, const move_line *line) {
    int steep = 1;
    for (int i = 1; i < SLOPE_SAMPLES; i++) {
        col_vec point = vec_between(line->from, line->to, (double)i / SLOPE_SAMPLES);
        steep += footing_under(&judge->next->self, point).steep_gap < INFINITY;
    }
    return (double)steep / SLOPE_SAMPLES;
}

/* That of either end, whichever explains more of the travel. */
static col_vec downhill_of(const verifier *judge) {
    const move *next = judge->next;
    const rules *rule = &next->self.rule;
    if (!next->known.over_steep && judge->under_end->steep_gap == INFINITY) {
        return vec_all(0);
    }
    move_line first = {next->position, judge->end, next->known.downhill};
    move_line last = {next->position, judge->end,
                      judge->under_end->steep_gap < INFINITY ? judge->under_end->downhill
                                                             : vec_all(0)};
    int steep_ends = !vec_is_zero(first.downhill) + !vec_is_zero(last.downhill);
    double drop = climb_of(rule, vec_sub(next->position, judge->end));
    if (steep_ends == 0 || drop <= 0) {
        return vec_all(0);
    }
    const move_line *best =
        unslid_travel(rule, &first) < unslid_travel(rule, &last) ? &first : &last;
    bool is_unsure = steep_ends == 1 && drop > footing_reach(&next->self);
    return vec_scale(best->downhill, is_unsure ? steep_share(judge, best) : 1);
}

void verifier_init(verifier *judge, const move *next, const ride *taken, col_vec end,
                   const footing *under_end, col_vec help) {
    const rules *rule = &next->self.rule;
    judge->next = next;
    judge->taken = taken;
    judge->end = end;
    judge->under_end = under_end;
    judge->uses_holds =
        (next->is_near_zones || rules_use_walls(rule) || next->known.book.air.further.count > 0) &&
        rule->falls;
    judge->downhill = downhill_of(judge);
    col_vec own = travel_of(rule, vec_sub(vec_sub(end, next->position), help));
    double least = allowance_least_seconds(&next->known.book.funds, rule, vec_length(own));
    judge->velocity =
        vec_scale(own, least > 0 ? 1 / ledger_claim_seconds(&next->known.book, least) : 0);
}

void verifier_resume(const verifier *judge, altitude *air) {
    const move *next = judge->next;
    const rules *rule = &next->self.rule;
    double height = height_of(rule, next->position);
    altitude_copy(air, &next->known.book.air);
    if (next->known.over_steep && rule->falls && altitude_plain_ceiling(air, rule) < height) {
        double gap = footing_under(&next->self, next->position).steep_gap;
        if (gap < INFINITY) {
            altitude_cling(air, rule, height - gap);
        }
    }
    ride_resume(next, judge->taken, air);
    if (judge->uses_holds) {
        holds_resume(judge, air);
    }
}

void verifier_arrive(const verifier *judge, altitude *air, col_vec end) {
    const character *self = &judge->next->self;
    if (self->rule.settings->air_jumps > 0 && self->rule.falls) {
        altitude_air_jumps(air, &self->rule, least_height(self, end));
    }
}

/* The line from the mover's own place is priced, so carry is used only as far as it helps. */
void verifier_price(const verifier *judge, const col_vec *points, size_t count, allowance *funds) {
    const move *next = judge->next;
    allowance_copy(funds, &next->known.book.funds);
    allowance_pay(funds, &next->self.rule,
                  &(move_line){next->position, points[count - 1], judge->downhill});
    allowance_pay_detour(funds, detour_of(&next->self.rule, points, count));
}

double verifier_least_seconds(const verifier *judge, col_vec from, col_vec to) {
    const rules *rule = &judge->next->self.rule;
    return allowance_least_seconds(&judge->next->known.book.funds, rule,
                                   unslid_travel(rule, &(move_line){from, to, judge->downhill}));
}

static foothold foothold_of(const verifier *judge, const footing *under, col_vec point) {
    const character *self = &judge->next->self;
    const rules *rule = &self->rule;
    double height = height_of(rule, point);
    foothold found = {
        .height = height - under->gap,
        .top = height + height_of(rule, under->on.touch.point) - sole_height(self, point),
        .lift_speed = climb_of(rule, ground_velocity(judge->next, judge->taken, under, point)),
    };
    col_vec run = vec_scale(judge->velocity, SHORTEST_INTERVAL);
    found.ramp_speed = ground_rise(self, vec_along(point, rule->up, -under->gap), &under->on, run) *
                       (1 / SHORTEST_INTERVAL);
    return found;
}

void verifier_visit(const verifier *judge, altitude *air, col_vec point, double seconds) {
    const rules *rule = &judge->next->self.rule;
    if (!rule->falls) {
        return;
    }
    footing room;
    const footing *under = verifier_footing(judge, point, &room);
    altitude_advance(air, rule, seconds);
    if (under->steep_gap < INFINITY) {
        altitude_steep(air, rule, height_of(rule, point) - under->steep_gap, under->is_bank);
    }
    if (under->on.owner) {
        altitude_footing(air, rule, foothold_of(judge, under, point));
        past_footings_add(&air->footings, rule, vec_along(point, rule->up, -under->gap), rule->now);
    } else {
        altitude_no_footing(air);
    }
    if (judge->uses_holds) {
        holds_visit(judge, air, point, under, seconds);
    }
}

/* Close enough that the widened shape misses no ground, and that no climb outruns its footing. */
static int sample_count(const character *self, col_vec leg) {
    const col_mover *settings = self->rule.settings;
    double across =
        vec_length(travel_of(&self->rule, leg)) / (self->form.inner_radius + settings->tolerance);
    double upward = climb_of(&self->rule, leg) /
                    ((settings->jump_height + settings->step_height) / 2 + self->form.skin);
    return (int)clamp(ceil(greater(across, upward)), 1, MAX_SAMPLES);
}

/* Looks for footing along a leg. Returns the share of it that keeps within the limit of height. */
static double follow_heights(const verifier *judge, altitude *air, col_vec from, col_vec to,
                             double seconds) {
    const character *self = &judge->next->self;
    const rules *rule = &self->rule;
    if (!rule->falls) {
        return 1;
    }
    col_vec leg = vec_sub(to, from);
    double rise = climb_of(rule, leg);
    /* No footing on the way can matter to a mover that may end on the ground. */
    bool ends_standing = vec_equal(to, judge->end) &&
                         footing_is_underfoot(self, judge->under_end) &&
                         height_of(rule, to) <= altitude_path_limit(air, rule);
    int count = ends_standing ? 1 : sample_count(self, leg);
    for (int i = 1; i <= count; i++) {
        double share = (double)i / count;
        double headroom = greater(altitude_path_limit(air, rule) - height_of(rule, from), 0);
        if (rise * share > headroom) {
            altitude_advance(air, rule,
                             seconds * greater(headroom / rise - share + 1.0 / count, 0));
            return headroom / rise;
        }
        verifier_visit(judge, air, i == count ? to : vec_between(from, to, share), seconds / count);
    }
    return 1;
}

static bool follow_clear_leg(const verifier *judge, altitude *air, path *taken, col_vec to) {
    col_vec from = path_end(taken);
    double share = follow_heights(judge, air, from, to, verifier_least_seconds(judge, from, to));
    path_add(taken, share == 1 ? to : vec_between(from, to, share));
    return share == 1;
}

leg_outcome verify_leg(const verifier *judge, altitude *air, path *taken, col_vec to,
                       cast_hit *blocking) {
    const character *self = &judge->next->self;
    character_cast(self, self->form.sink, path_end(taken), vec_sub(to, path_end(taken)), blocking);
    if (blocking->hit) {
        return LEG_BLOCKED;
    }
    return follow_clear_leg(judge, air, taken, to) ? LEG_PASSES : LEG_TOO_HIGH;
}

NOT_INLINED void verify_approach(const verifier *judge, altitude *air, path *taken, col_vec to,
                                 const cast_hit *blocking) {
    col_vec from = path_end(taken);
    follow_clear_leg(judge, air, taken,
                     cast_stop(blocking, from, vec_sub(to, from), judge->next->self.form.skin));
}

bool verify_way_round(const verifier *judge, progress *book, const col_vec *points, size_t count) {
    const character *self = &judge->next->self;
    const rules *rule = &self->rule;
    detour extra = detour_of(rule, points, count);
    allowance_pay_detour(&book->funds, extra);
    bool passes = allowance_excess(&book->funds) == 0;
    /* The way is a guess, so it proves no more time than the straight line does. */
    double seconds = verifier_least_seconds(judge, points[0], points[count - 1]);
    double length =
        vec_length(travel_of(rule, vec_sub(points[count - 1], points[0]))) + extra.distance;
    for (size_t i = 1; i < count && passes; i++) {
        double travel = vec_length(travel_of(rule, vec_sub(points[i], points[i - 1])));
        passes = follow_heights(judge, &book->air, points[i - 1], points[i],
                                length > 0 ? seconds * travel / length : 0) == 1;
    }
    for (size_t i = 1; i < count && passes; i++) {
        passes = character_can_pass(self, points[i - 1], points[i]);
    }
    return passes;
}
