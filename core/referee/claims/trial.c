/* Cuts a claim to what it can pay for, has each leg verified, and lowers it to what it can reach.
 */
#include "core/referee/claims/trial.h"

#include "core/referee/claims/evidence.h"
#include "core/referee/claims/route.h"
#include "core/referee/geometry/ledge.h"
#include "core/referee/geometry/one_way.h"

/* Halving this often finds the farthest affordable point to the last digits. */
enum { BISECTIONS = 48, SLOPES_DESCENDED = 4 };

typedef struct waypoints {
    size_t count;
    col_vec points[COL_MAX_WAYPOINTS + 2];
} waypoints;

static void list_waypoints(waypoints *claimed, const col_claim *claim, col_vec start) {
    claimed->points[0] = start;
    for (size_t i = 0; i < claim->via_count; i++) {
        claimed->points[i + 1] = claim->via[i];
    }
    claimed->points[claim->via_count + 1] = claim->to;
    claimed->count = claim->via_count + 2;
}

/* `legs` of them, and the fraction of the next. */
static waypoints first_part(const waypoints *whole, double legs) {
    waypoints part = *whole;
    size_t last = (size_t)legs;
    part.count = last + 2;
    part.points[last + 1] =
        vec_between(whole->points[last], whole->points[last + 1], legs - (double)last);
    return part;
}

static double overspent_by(trial *judged, const verifier *judge, const waypoints *claimed) {
    verifier_price(judge, claimed->points, claimed->count, &judged->book.funds);
    return allowance_excess(&judged->book.funds);
}

NOT_INLINED static void cut_to_affordable(trial *judged, const verifier *judge,
                                          waypoints *claimed) {
    double affordable = 0;
    double too_far = (double)(claimed->count - 1);
    for (int i = 0; i < BISECTIONS; i++) {
        double legs = (affordable + too_far) / 2;
        waypoints part = first_part(claimed, legs);
        *(overspent_by(judged, judge, &part) == 0 ? &affordable : &too_far) = legs;
    }
    *claimed = first_part(claimed, affordable);
    overspent_by(judged, judge, claimed);
}

static void apply_speed_rule(trial *judged, const verifier *judge, waypoints *claimed) {
    double excess = overspent_by(judged, judge, claimed);
    if (excess > 0) {
        trial_refuse(judged, judge->next, COL_TOO_FAST, excess, NULL);
        cut_to_affordable(judged, judge, claimed);
    }
}

NOT_INLINED static bool find_way_round(trial *judged, const verifier *judge,
                                       const blocked_leg *leg) {
    route way;
    if (!route_find(judge, leg, &judged->book, &way)) {
        return false;
    }
    for (size_t i = 0; i < way.count; i++) {
        path_add(&judged->taken, way.points[i]);
    }
    return true;
}

static bool follow_leg(trial *judged, const verifier *judge, col_vec to, col_vec end) {
    const rules *rule = &judge->next->self.rule;
    altitude *air = &judged->book.air;
    cast_hit blocking;
    leg_outcome result = verify_leg(judge, air, &judged->taken, to, &blocking);
    if (result == LEG_PASSES) {
        return true;
    }
    if (result == LEG_BLOCKED) {
        blocked_leg leg = {path_end(&judged->taken), to, blocking.fraction,
                           blocking.met.is_one_way};
        if (find_way_round(judged, judge, &leg)) {
            return true;
        }
        verify_approach(judge, air, &judged->taken, to, &blocking);
        judged->blocker = blocking.met.piece.body;
    } else if (height_of(rule, end) > altitude_path_limit(air, rule)) {
        trial_refuse(judged, judge->next, COL_AIRBORNE,
                     height_of(rule, end) - altitude_ceiling(air, rule), NULL);
    }
    col_touch struck = blocking.hit ? cast_touch(&blocking) : (col_touch){0};
    trial_refuse(judged, judge->next, COL_BLOCKED, vec_distance(path_end(&judged->taken), end),
                 blocking.hit ? &struck : NULL);
    return false;
}

NOT_INLINED static void visit_end(trial *judged, const verifier *judge) {
    verifier_visit(judge, &judged->book.air, path_end(&judged->taken), 0);
}

static void apply_path_rule(trial *judged, const verifier *judge, const waypoints *claimed) {
    col_vec end = claimed->points[claimed->count - 1];
    for (size_t i = 1; i < claimed->count; i++) {
        if (!follow_leg(judged, judge, claimed->points[i], end)) {
            verifier_price(judge, judged->taken.points, judged->taken.count, &judged->book.funds);
            visit_end(judged, judge);
            return;
        }
    }
}

/* Whatever takes it across gravity is paid for, or corrections would be a way to travel. */
static void go_lower(trial *judged, const character *self, col_vec motion, cast_hit *found) {
    double *funds = &judged->book.funds.distance;
    double travel = vec_length(travel_of(&self->rule, motion));
    if (travel > greater(*funds, self->form.skin)) {
        motion = vec_scale(motion, greater(*funds, 0) / travel);
    }
    col_vec from = path_end(&judged->taken);
    character_cast(self, self->form.sink, from, motion, found);
    col_vec stop = cast_stop(found, from, motion, self->form.skin);
    path_add(&judged->taken, stop);
    *funds -=
        travel > self->form.skin ? vec_length(travel_of(&self->rule, vec_sub(stop, from))) : 0;
}

/* Straight down, and then down any steep ground or off any trim that is in the way. */
NOT_INLINED static void lower_to(trial *judged, const character *self, double height) {
    const rules *rule = &self->rule;
    col_vec slopes[SLOPES_DESCENDED];
    int slope_count = 0;
    for (int i = 0; i < SLOPES_DESCENDED; i++) {
        col_vec downhill = free_fall_among(self, slopes, slope_count);
        if (climb_of(rule, downhill) > -TOUCHING_BAND) {
            return;
        }
        double lacking = height - height_of(rule, path_end(&judged->taken));
        cast_hit floor;
        go_lower(judged, self, vec_scale(downhill, lacking / climb_of(rule, downhill)), &floor);
        col_vec place = path_end(&judged->taken);
        if (!floor.hit || ground_classify(self, place, &floor).kind == GROUND_WALKABLE) {
            return;
        }
        if (slope_is_walkable(self, floor.normal)) {
            go_lower(judged, self, ledge_way_off(self, self->form.sink, place, &floor), &floor);
        } else {
            slopes[slope_count++] = floor.normal;
        }
    }
}

/* Ends the path where it last rose past a height, if it did. */
static void cut_back_to(path *taken, const rules *rule, double height) {
    for (size_t last = taken->count - 1; last > 0; last--) {
        double from = height_of(rule, taken->points[last - 1]);
        double to = height_of(rule, taken->points[last]);
        if (to <= height) {
            return;
        }
        taken->count = last;
        if (from <= height) {
            path_add(taken, vec_between(taken->points[last - 1], taken->points[last],
                                        (height - from) / (to - from)));
        }
    }
}

double height_excess(const character *self, const altitude *air, col_vec position) {
    double excess = altitude_excess(air, &self->rule, height_of(&self->rule, position));
    return excess > 3 * self->form.skin ? excess : 0; /* a jump may start wherever it is grounded */
}

static void apply_air_rule(trial *judged, const verifier *judge) {
    const character *self = &judge->next->self;
    col_vec end = path_end(&judged->taken);
    verifier_arrive(judge, &judged->book.air, end);
    double excess = height_excess(self, &judged->book.air, end);
    if (excess > 0) {
        trial_refuse(judged, judge->next, COL_AIRBORNE, excess, NULL);
        double ceiling = height_of(&self->rule, end) - excess;
        character lowered = *self;
        one_way_hold_fast(&lowered);
        lower_to(judged, &lowered, ceiling);
        double start = height_of(&self->rule, judged->taken.points[0]);
        cut_back_to(&judged->taken, &self->rule, greater(ceiling, start) + 2 * self->form.skin);
        visit_end(judged, judge);
    }
}

void trial_run(trial *judged, const verifier *judge, const col_claim *claim, col_vec start) {
    judged->reason = COL_ACCEPTED;
    judged->excess = 0;
    judged->blocker = NULL;
    verifier_resume(judge, &judged->book.air);
    path_start(&judged->taken, start);
    waypoints claimed;
    list_waypoints(&claimed, claim, start);
    apply_speed_rule(judged, judge, &claimed);
    apply_path_rule(judged, judge, &claimed);
    apply_air_rule(judged, judge);
}

void path_of_claim(path *way, const col_claim *claim, col_vec start) {
    path_start(way, start);
    for (size_t i = 0; i < claim->via_count; i++) {
        path_add(way, claim->via[i]);
    }
    path_add(way, claim->to);
}

NOT_INLINED void trial_grant(trial *judged, const verifier *judge, const col_claim *claim,
                             col_vec start) {
    path_of_claim(&judged->taken, claim, start);
    visit_end(judged, judge);
}
