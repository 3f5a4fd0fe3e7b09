/* Gathers footing along a path. */
#include "core/referee/heights.h"

enum { MAX_SAMPLES = 64 };

static void gain(ascent *climb, const rules *rule, double height, col_vec ground_speed) {
    double speed = rule->take_off_speed + greater(climb_of(rule, ground_speed), 0);
    climb->latest = arc_from(rule, height, speed);
    climb->has_latest = true;
    climb->ceiling = greater(climb->ceiling, arc_ceiling(&climb->latest, rule));
}

static void file_latest(ascent *climb, const rules *rule) {
    if (climb->has_latest) {
        arcs_add(&climb->jumps, rule, climb->latest);
        climb->has_latest = false;
    }
}

ascent ascent_begin(const terrain *land) {
    const rules *rule = &land->mover->rule;
    const ride *taken = land->taken;
    ascent climb = {.jumps = land->state->jumps, .ceiling = land->state->ceiling};
    if (taken->crest > 0) {
        gain(&climb, rule, land->state->under.height + taken->crest, land->state->drift.velocity);
        file_latest(&climb, rule);
    }
    if (rule->falls && taken->supported) {
        gain(&climb, rule, land->state->under.height + climb_of(rule, taken->carry),
             taken->velocity);
    }
    return climb;
}

double ascent_limit(const ascent *climb, const terrain *land) {
    const rules *rule = &land->mover->rule;
    return rule->falls ? climb->ceiling + rule->settings->step_height : INFINITY;
}

ground terrain_ground(const terrain *land, col_vec position) {
    return vec_equal(position, land->end) ? land->under_end : ground_under(land->mover, position);
}

/* Steep ground restarts the fall, from no higher than the mover may be. */
static void touch_steep(ascent *climb, const rules *rule, double height) {
    double allowed = arcs_ceiling(&climb->jumps, rule) - rule->settings->tolerance;
    arcs_add(&climb->jumps, rule, arc_from(rule, lesser(height, allowed), 0));
}

void ascent_step(ascent *climb, const terrain *land, col_vec to, double seconds) {
    const rules *rule = &land->mover->rule;
    if (!rule->falls) {
        return;
    }
    ground under = terrain_ground(land, to);
    double height = height_of(rule, to);
    arcs_advance(&climb->jumps, seconds);
    file_latest(climb, rule);
    if (under.steep_gap < INFINITY) {
        touch_steep(climb, rule, height - under.steep_gap);
    }
    if (under.platform) {
        gain(climb, rule, height - under.gap,
             ground_velocity(land->mover, land->state, land->taken, &under, to));
    }
}

/* Close enough that the widened shape misses no ground, and that no climb outruns its footing. */
static int sample_count(const walker *mover, col_vec leg) {
    const col_mover *settings = mover->rule.settings;
    double across =
        vec_length(travel_of(&mover->rule, leg)) / (mover->inner_radius + settings->tolerance);
    double upward = climb_of(&mover->rule, leg) /
                    ((settings->jump_height + settings->step_height) / 2 + mover->skin);
    return (int)clamp(ceil(greater(across, upward)), 1, MAX_SAMPLES);
}

double ascent_follow(ascent *climb, const terrain *land, col_vec from, col_vec to, double seconds) {
    const rules *rule = &land->mover->rule;
    if (!rule->falls) {
        return 1;
    }
    int count = sample_count(land->mover, vec_sub(to, from));
    double rise = climb_of(rule, vec_sub(to, from));
    for (int sample = 1; sample <= count; sample++) {
        double share = (double)sample / count;
        double headroom = greater(ascent_limit(climb, land) - height_of(rule, from), 0);
        if (rise * share > headroom) {
            return headroom / rise;
        }
        ascent_step(climb, land, sample == count ? to : vec_between(from, to, share),
                    seconds / count);
    }
    return 1;
}

double ascent_finish(ascent *climb, const terrain *land) {
    const rules *rule = &land->mover->rule;
    file_latest(climb, rule);
    return rule->falls ? arcs_ceiling(&climb->jumps, rule) : INFINITY;
}
