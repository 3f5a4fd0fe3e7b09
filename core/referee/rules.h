/* A mover's settings, with what follows from them and from its world's gravity. */
#ifndef CORE_REFEREE_RULES_H
#define CORE_REFEREE_RULES_H

#include "core/world/world.h"

typedef struct rules {
    const col_mover *settings;
    double now;
    col_vec up; /* zero without gravity */
    double gravity;
    bool falls; /* it is under gravity, and not flying */
    double take_off_speed;
    double slope_cosine, slope_tangent; /* of the steepest walkable ground */
} rules;

static inline rules rules_for(const col_world *world, const definition *defined) {
    const col_mover *settings = &defined->mover;
    return (rules){
        .settings = settings,
        .now = world->options.time,
        .up = world->up,
        .gravity = world->gravity,
        .falls = world->gravity > 0 && !settings->flying,
        .take_off_speed = sqrt(2 * world->gravity * settings->jump_height),
        .slope_cosine = defined->slope.cosine,
        .slope_tangent = defined->slope.sine / defined->slope.cosine,
    };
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

#endif
