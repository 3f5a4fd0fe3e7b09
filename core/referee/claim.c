/* Judges a client's claim by the rules in their order: stale, too fast, blocked, airborne. */
#include "core/referee/foothold.h"
#include "core/referee/moving.h"
#include "core/referee/shove.h"
#include "core/world/mover_record.h"

/* Halving this often finds the farthest affordable point to the last digits. */
enum { BISECTIONS = 48, SLOPES_DESCENDED = 3 };

typedef struct waypoints {
    col_vec points[COL_MAX_WAYPOINTS + 2];
    size_t count;
} waypoints;

typedef struct trial {
    terrain land;
    col_vec position; /* before the claim, and before any carry */
    bool on_steep;
    allowance funds; /* before paying */
    progress made;
    path taken;
    col_verdict *verdict;
} trial;

static void refuse(trial *judged, col_reason reason, double excess) {
    if (judged->verdict->reason == COL_ACCEPTED) {
        judged->verdict->reason = reason;
        judged->verdict->excess = excess;
    }
}

/* The line from the mover's own place is priced, so carry is used only as far as it helps. */
static allowance after_paying(const trial *judged, const col_vec *points, size_t count) {
    const rules *rule = &judged->land.mover->rule;
    allowance funds = judged->funds;
    allowance_pay(&funds, rule, vec_sub(points[count - 1], judged->position), judged->on_steep);
    allowance_pay_detour(&funds, detour_of(rule, points, count));
    return funds;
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

static void apply_speed_rule(trial *judged, waypoints *claimed) {
    judged->made.funds = after_paying(judged, claimed->points, claimed->count);
    double excess = allowance_excess(&judged->made.funds);
    if (excess == 0) {
        return;
    }
    refuse(judged, COL_TOO_FAST, excess);
    double affordable = 0;
    double too_far = (double)(claimed->count - 1);
    for (int i = 0; i < BISECTIONS; i++) {
        double legs = (affordable + too_far) / 2;
        waypoints part = first_part(claimed, legs);
        allowance funds = after_paying(judged, part.points, part.count);
        *(allowance_excess(&funds) == 0 ? &affordable : &too_far) = legs;
    }
    *claimed = first_part(claimed, affordable);
    judged->made.funds = after_paying(judged, claimed->points, claimed->count);
}

static double least_seconds(const trial *judged, col_vec from, col_vec to) {
    const rules *rule = &judged->land.mover->rule;
    col_vec leg = vec_sub(to, from);
    double travel = unpaid_travel(rule, vec_length(travel_of(rule, leg)), climb_of(rule, leg),
                                  judged->on_steep);
    return allowance_least_seconds(&judged->funds, rule, travel);
}

/* Goes along a leg that nothing blocks. False if it rises too high, where the path then ends. */
static bool follow_clear_leg(trial *judged, col_vec to, bool is_whole_claim) {
    const terrain *land = &judged->land;
    ascent *climb = &judged->made.climb;
    col_vec from = path_end(&judged->taken);
    double seconds = least_seconds(judged, from, to);
    double share = 1;
    bool ends_standing = is_whole_claim && ground_is_underfoot(land->mover, &land->under_end);
    if (ends_standing && height_of(&land->mover->rule, to) <= ascent_limit(climb, land)) {
        ascent_step(climb, land, to, seconds); /* no footing on the way can matter any more */
    } else {
        share = ascent_follow(climb, land, from, to, seconds);
    }
    path_add(&judged->taken, share == 1 ? to : vec_between(from, to, share));
    return share == 1;
}

static bool find_way_round(trial *judged, const blocked_leg *leg) {
    route way;
    if (!route_find(&judged->land, leg, &judged->made, &way)) {
        return false;
    }
    for (size_t i = 0; i < way.count; i++) {
        path_add(&judged->taken, way.points[i]);
    }
    return true;
}

/* A client may have been left behind by its platform, or be seeing it late. */
static bool start_uncarried(trial *judged, col_vec to) {
    const walker *mover = judged->land.mover;
    if (judged->taken.count > 1 || vec_equal(judged->taken.points[0], judged->position) ||
        walker_cast(mover, mover->sink, judged->position, vec_sub(to, judged->position)).hit) {
        return false;
    }
    judged->taken.points[0] = judged->position;
    return true;
}

static void refuse_height(trial *judged, col_vec end) {
    const terrain *land = &judged->land;
    ascent climb = judged->made.climb;
    double height = height_of(&land->mover->rule, end);
    if (height > ascent_limit(&climb, land)) {
        refuse(judged, COL_AIRBORNE, height - ascent_finish(&climb, land));
    } else {
        refuse(judged, COL_BLOCKED, vec_distance(path_end(&judged->taken), end));
    }
}

static bool apply_path_rule_to_leg(trial *judged, const waypoints *claimed, size_t index) {
    const walker *mover = judged->land.mover;
    col_vec end = claimed->points[claimed->count - 1];
    blocked_leg leg = {path_end(&judged->taken), claimed->points[index], 0, {0}};
    col_vec motion = vec_sub(leg.to, leg.from);
    leg.obstacle = walker_cast(mover, mover->sink, leg.from, motion);
    if (!leg.obstacle.hit || start_uncarried(judged, leg.to)) {
        if (follow_clear_leg(judged, leg.to, claimed->count == 2)) {
            return true;
        }
        refuse_height(judged, end);
        return false;
    }
    leg.seconds = least_seconds(judged, leg.from, leg.to);
    if (find_way_round(judged, &leg)) {
        return true;
    }
    follow_clear_leg(judged, bump_stop(&leg.obstacle, leg.from, motion, mover->skin), false);
    judged->verdict->blocker = leg.obstacle.touch.piece.body;
    refuse(judged, COL_BLOCKED, vec_distance(path_end(&judged->taken), end));
    return false;
}

static void apply_path_rule(trial *judged, const waypoints *claimed) {
    path_add(&judged->taken, claimed->points[0]);
    for (size_t index = 1; index < claimed->count; index++) {
        if (!apply_path_rule_to_leg(judged, claimed, index)) {
            judged->made.funds = after_paying(judged, judged->taken.points, judged->taken.count);
            ascent_step(&judged->made.climb, &judged->land, path_end(&judged->taken), 0);
            return;
        }
    }
}

/* Straight down, and then down any steep ground that is in the way. */
static void lower_to(const walker *mover, path *taken, double height) {
    const rules *rule = &mover->rule;
    col_vec downhill = vec_negate(rule->up);
    for (int i = 0; i < SLOPES_DESCENDED; i++) {
        col_vec from = path_end(taken);
        col_vec drop =
            vec_scale(downhill, (height - height_of(rule, from)) / climb_of(rule, downhill));
        bump floor = walker_cast(mover, mover->sink, from, drop);
        path_add(taken, bump_stop(&floor, from, drop, mover->skin));
        downhill = vec_across(vec_negate(rule->up), floor.touch.normal);
        if (!floor.hit || slope_is_walkable(mover, floor.touch.normal)) {
            return;
        }
    }
}

static void apply_air_rule(trial *judged) {
    const walker *mover = judged->land.mover;
    col_vec end = path_end(&judged->taken);
    double excess =
        height_of(&mover->rule, end) - ascent_finish(&judged->made.climb, &judged->land);
    if (excess <= 3 * mover->skin) { /* a jump may start wherever it counts as grounded */
        return;
    }
    refuse(judged, COL_AIRBORNE, excess);
    lower_to(mover, &judged->taken, height_of(&mover->rule, end) - excess);
    ascent_step(&judged->made.climb, &judged->land, path_end(&judged->taken), 0);
}

static waypoints waypoints_of(const col_claim *claim, col_vec start) {
    waypoints claimed;
    claimed.points[0] = start;
    for (size_t i = 0; i < claim->via_count; i++) {
        claimed.points[i + 1] = claim->via[i];
    }
    claimed.points[claim->via_count + 1] = claim->to;
    claimed.count = claim->via_count + 2;
    return claimed;
}

/* A mover that is only watched goes where it claims, and keeps the footing that it has there. */
static void grant_claim(trial *judged, const col_claim *claim, col_vec start) {
    waypoints claimed = waypoints_of(claim, start);
    judged->taken.count = 0;
    for (size_t i = 0; i < claimed.count; i++) {
        path_add(&judged->taken, claimed.points[i]);
    }
    ascent_step(&judged->made.climb, &judged->land, claim->to, 0);
}

static void judge(trial *judged, const col_claim *claim) {
    const terrain *land = &judged->land;
    const walker *mover = land->mover;
    judged->on_steep = land->state->on_steep || ground_is_steep(mover, &land->under_end);
    judged->funds = land->state->funds;
    allowance_refill(&judged->funds, &mover->rule);
    ride_credit(mover, land->state, land->taken, claim->to, &land->under_end, &judged->funds);
    judged->made.climb = ascent_begin(land);
    judged->taken.count = 0;
    *judged->verdict = (col_verdict){.reason = COL_ACCEPTED};
    col_vec start = ride_start(mover, land->state, land->taken, judged->position);
    waypoints claimed = waypoints_of(claim, start);
    apply_speed_rule(judged, &claimed);
    apply_path_rule(judged, &claimed);
    apply_air_rule(judged);
    if (judged->verdict->reason != COL_ACCEPTED && !mover->rule.settings->enforce) {
        grant_claim(judged, claim, start);
    }
}

static bool may_lack_footing(const trial *judged) {
    col_reason reason = judged->verdict->reason;
    return judged->land.mover->rule.falls && (reason == COL_BLOCKED || reason == COL_AIRBORNE);
}

/* A door that pushed the mover ahead of it now stands between the two ends of the claim. */
static void judge_as_shoved(trial *judged, const col_claim *claim, ride *taken) {
    taken->starts_shoved = true;
    judge(judged, claim);
    if (judged->verdict->reason != COL_ACCEPTED) {
        taken->starts_shoved = false;
        judge(judged, claim);
    }
}

static col_status carry_out(col_world *world, body *claimant, trial *judged) {
    const walker *mover = judged->land.mover;
    col_verdict *verdict = judged->verdict;
    col_vec end = path_end(&judged->taken);
    ground under = terrain_ground(&judged->land, end);
    double ceiling = ascent_finish(&judged->made.climb, &judged->land);
    bool corrected = verdict->reason != COL_ACCEPTED && mover->rule.settings->enforce;
    verdict->position = end;
    verdict->grounded = ground_is_underfoot(mover, &under);
    verdict->epoch = claimant->now.epoch + (corrected && claimant->now.epoch < INT64_MAX);
    col_status status = mover->through->status;
    if (status == COL_OK) {
        status = mover_travel(world, claimant, &judged->taken, verdict->epoch);
    }
    if (status == COL_OK) {
        mover_state *state = claimant->mover;
        state->funds = judged->made.funds;
        allowance_forgive(&state->funds);
        state->jumps = judged->made.climb.jumps;
        state->last_take_off = judged->land.state->last_take_off;
        foothold_note_move(&state->last_take_off, &mover->rule,
                           (vantage){judged->position, state->ceiling}, (vantage){end, ceiling},
                           verdict->grounded);
        state->ceiling = ceiling;
        ride_settle(world, mover, state, judged->land.taken, end, &under);
        mover_record_set_carrier(world, claimant->record, state->under.platform);
        claimant->record->now.seen_at = state->seen_at;
        claimant->record->now.has_claimed = true;
    }
    return status;
}

static bool claim_is_valid(const col_claim *claim, int dimensions) {
    return vec_is_valid(claim->to, dimensions) && claim->via_count <= COL_MAX_WAYPOINTS &&
           points_are_valid(claim->via, claim->via_count, dimensions) &&
           (!claim->has_at || isfinite(claim->at));
}

col_status col_world_claim(col_world *world, const col_claim *claim, col_work *work,
                           col_verdict *verdict) {
    body *claimant;
    col_status status = find_mover(world, claim->body, &claimant);
    if (status != COL_OK || !claim_is_valid(claim, world->options.dimensions)) {
        return status != COL_OK ? status : COL_INVALID;
    }
    const mover_state *state = claimant->mover;
    col_vec position = claimant->now.pose.position;
    double at = claim->has_at ? greater(claim->at, state->seen_at) : world->options.time;
    view through = view_at(world, rewound_time(world, at), work);
    walker mover = walker_for(&through, &(sighting){claimant, &claimant->now, claimant->now.pose});
    *verdict = (col_verdict){.position = position, .epoch = claimant->now.epoch};
    if (claim->has_epoch && claim->epoch < claimant->now.epoch) {
        ground under = ground_under(&mover, position);
        verdict->reason = COL_STALE;
        verdict->grounded = ground_is_underfoot(&mover, &under);
        return through.status;
    }
    ground under_end = ground_under(&mover, claim->to);
    mover_state before = *state; /* nothing may change until the work is known to suffice */
    ride taken = ride_since_last_move(&mover, &before, position);
    taken.shove = shove_since_last_move(&mover, &before, &taken, position, claim->to);
    trial judged;
    judged.land = (terrain){&mover, &before, &taken, claim->to, under_end};
    judged.position = position;
    judged.verdict = verdict;
    judge(&judged, claim);
    if (verdict->blocker && !vec_is_zero(taken.shove)) {
        judge_as_shoved(&judged, claim, &taken);
    }
    if (may_lack_footing(&judged) && foothold_find(&mover, &before, position)) {
        judge(&judged, claim);
    }
    return carry_out(world, claimant, &judged);
}
