/* A mover's settings, with what follows from them and from its world's gravity. */
#ifndef CORE_REFEREE_RULES_H
#define CORE_REFEREE_RULES_H

#include "core/math/trigonometry.h"
#include "core/math/vec.h"

#include <float.h>

/* How far from its nearest sample a mover can do something: half of the time between two at 5 Hz.
 */
#define UNSEEN_SECONDS 0.1

/* However many claims a client sends, none counts as taking less than a frame at 60 Hz. */
#define SHORTEST_INTERVAL (1.0 / 60)

typedef struct rules {
    const col_mover *settings;
    double now;
    /* The game server's own pauses make `burst` longer, and put off every deadline. */
    double paused, unpaused_now;
    col_vec up;                  /* zero without gravity */
    double gravity, per_gravity; /* the second is 1 / gravity, or 0 */
    bool falls;                  /* it is under gravity, and not flying */
    double take_off_speed;
    double speeding_up_seconds;         /* after which the air rule demands no faster fall */
    double slope_cosine, slope_tangent; /* of the steepest walkable ground */
} rules;

/* `slope` is the settings' `max_slope`. */
static inline rules rules_of(const col_mover *settings, sine_cosine slope, col_vec up,
                             double gravity, double now, double paused) {
    double fall_speed = settings->has_glide_fall_speed
                            ? lesser(settings->glide_fall_speed, settings->max_fall_speed)
                            : settings->max_fall_speed;
    double per_gravity = gravity > 0 ? lesser(1 / gravity, DBL_MAX) : 0;
    return (rules){
        .settings = settings,
        .now = now,
        .paused = paused,
        .unpaused_now = now - paused,
        .up = up,
        .gravity = gravity,
        .per_gravity = per_gravity,
        .falls = gravity > 0 && !settings->flying,
        .take_off_speed = sqrt(2 * gravity * settings->jump_height),
        .speeding_up_seconds = fall_speed * per_gravity,
        .slope_cosine = slope.cosine,
        .slope_tangent = slope.sine / slope.cosine,
    };
}

static inline void rules_set_time(rules *rule, double now) {
    rule->now = now;
    rule->unpaused_now = now - rule->paused;
}

static inline void rules_add_pause(rules *rule, double seconds) {
    rule->paused += seconds;
    rules_set_time(rule, rule->now);
}

/* The seconds of movement that can be saved up. */
static inline double rules_burst(const rules *rule) {
    return rule->settings->burst + rule->paused;
}

static inline bool rules_use_walls(const rules *rule) {
    return rule->settings->wall_jumps > 0 || rule->settings->has_wall_slide_speed;
}

static inline double height_of(const rules *rule, col_vec position) {
    return vec_dot(rule->up, position);
}

/* The part of a displacement that `max_speed` governs. */
static inline col_vec travel_of(const rules *rule, col_vec displacement) {
    return rule->falls ? vec_across(displacement, rule->up) : displacement;
}

/* The rest of it, upward. */
static inline double climb_of(const rules *rule, col_vec displacement) {
    return rule->falls ? vec_dot(rule->up, displacement) : 0;
}

/* The unit direction across gravity that is nearest to this one; zero if there is none. */
static inline col_vec level_direction(const rules *rule, col_vec direction) {
    col_vec level = vec_across(direction, rule->up);
    return vec_square(level) > 1e-12 * vec_square(direction) ? vec_unit(level) : vec_all(0);
}

#endif
