/*
 * A move is a rise, a walk and a fall. The walk keeps its heading and pace on slopes, and takes
 * steep ones as walls; what those leave of it is then tried as a step.
 */
#include "core/referee/motion/controller.h"

#include "core/referee/geometry/footing.h"
#include "core/referee/motion/step.h"

enum { MAX_STRIDES = 512, STEPS_IN_A_STRIDE = 6 };

/* A ceiling whose normal falls more than this is slid under, and a steeper one is a wall. */
#define GENTLE_CEILING 0.7

typedef struct controller {
    traveller *mover;
    const character *self;
    const rules *rule;
    ground_state stands;
    bool climbs;  /* it has just stepped onto something steep, and must not slide back */
    landing rest; /* where it is now, if that is known */
} controller;

static void find_ground_state(controller *control, bool may_step) {
    const character *self = control->self;
    traveller probe = traveller_trying(self, control->mover->position);
    landing rest = traveller_fall(&probe, underfoot_gap(self));
    if (landing_is_footing(&rest)) {
        control->stands = ground_state_on(self, probe.position, &rest);
        return;
    }
    if (!may_step || rest.on.kind == GROUND_WALL) {
        return;
    }
    col_vec normal = rest.on.touch.normal;
    double step_height = control->rule->settings->step_height;
    rest = traveller_fall(&probe, 4 * step_height);
    double base =
        landing_is_footing(&rest) ? ground_state_on(self, probe.position, &rest).base : -INFINITY;
    if (sole_height(self, control->mover->position) - base <= step_height + 2 * self->form.skin) {
        control->stands = (ground_state){MID_STEP, base, normal};
    }
}

/* Sets it down on footing at most `depth` under its own, with a slide of at most `aside`. */
static void keep_to_ground(controller *control, double depth, double aside) {
    const character *self = control->self;
    traveller quiet = *control->mover;
    quiet.contacts = NULL;
    checkpoint before = checkpoint_of(&quiet);
    double lowest = control->stands.base - depth - 2 * self->form.skin;
    double length =
        greater(sole_height(self, quiet.position) - lowest, 0) + self->form.inner_radius;
    control->rest = traveller_fall(&quiet, length);
    col_vec slid = travel_of(control->rule, vec_sub(quiet.position, before.position));
    if (landing_is_footing(&control->rest) && vec_square(slid) <= square(aside + self->form.skin)) {
        control->stands = ground_state_on(self, quiet.position, &control->rest);
        if (control->stands.base >= lowest) {
            control->mover->position = quiet.position;
            return;
        }
    }
    checkpoint_restore(&quiet, &before);
    control->stands.kind = IN_THE_AIR;
    control->rest.kind = LANDING_NONE;
}

/* Level motion, raised or lowered so that it does not run into the ground or ceiling `tilt`. */
static col_vec tilted(const rules *rule, col_vec motion, col_vec tilt) {
    double closing = -vec_dot(motion, tilt);
    return closing > 0 ? vec_along(motion, rule->up, closing / height_of(rule, tilt)) : motion;
}

/* Going up a slope also closes on a wall that overhangs, and going down one on a bank. */
static void block_on_slope(const controller *control, slide *way, col_vec normal, col_vec tilt) {
    double lean = height_of(control->rule, normal) / height_of(control->rule, tilt);
    slide_block_level(way, control->mover, normal);
    if (lean < 0) {
        slide_block_level(way, control->mover, vec_along(normal, tilt, -lean));
    }
}

/* Returns whether anything stopped it that a step might get over. */
static bool slide_level(controller *control, col_vec motion) {
    traveller *mover = control->mover;
    const character *self = control->self;
    ground_state *stands = &control->stands;
    col_vec tilt = stands->kind == ON_FOOTING ? stands->normal : control->rule->up;
    bool may_step = stands->kind == MID_STEP && vec_dot(motion, stands->normal) < 0;
    slide way;
    slide_begin(&way, mover->position, motion);
    if (may_step) {
        slide_block_level(&way, mover, stands->normal);
    }
    for (int i = 0; i < MAX_SLIDES && slide_next_level(&way, mover, &motion); i++) {
        cast_hit met;
        traveller_go(mover, tilted(control->rule, motion, tilt), &met);
        if (!met.hit) {
            break;
        }
        bool is_ducking = height_of(control->rule, tilt) < 0;
        if (slope_is_walkable(self, met.normal)) {
            if (is_ducking) {
                block_on_slope(control, &way, tilt, met.normal);
            }
            tilt = met.normal;
        } else if (stands->kind == IN_THE_AIR &&
                   height_of(control->rule, met.normal) < -GENTLE_CEILING &&
                   (is_ducking || vec_dot(motion, tilt) >= 0)) {
            tilt = met.normal;
        } else {
            block_on_slope(control, &way, met.normal, tilt);
            may_step = stands->kind != IN_THE_AIR;
        }
    }
    return may_step;
}

static void stride(controller *control, col_vec motion) {
    traveller *mover = control->mover;
    col_vec goal = vec_add(mover->position, motion);
    double least = control->self->form.skin / CLEAR_BANDS;
    control->climbs = false;
    for (int i = 0; i < STEPS_IN_A_STRIDE && slide_level(control, motion); i++) {
        col_vec wanted = travel_of(control->rule, vec_sub(goal, mover->position));
        if (vec_length(wanted) <= least || !step_up(mover, &control->stands, wanted)) {
            return;
        }
        control->climbs = control->stands.kind == MID_STEP;
        motion = travel_of(control->rule, vec_sub(goal, mover->position));
        if (vec_dot(motion, wanted) <= least * vec_length(wanted)) {
            return;
        }
    }
}

static bool go_if_clear(const controller *control, col_vec motion) {
    col_vec position = control->mover->position;
    cast_hit met;
    character_advance(control->self, &position, motion, &met);
    if (!met.hit) {
        traveller_move_to(control->mover, position);
    }
    return !met.hit;
}

/*
 * In strides no longer than the shape is thick, so that it meets each stair in turn, and does not
 * go on climbing past the top of a ramp.
 */
static void walk(controller *control, col_vec motion) {
    double length = vec_length(motion);
    int strides = (int)clamp(ceil(length / control->self->form.inner_radius), 1, MAX_STRIDES);
    double each = length / strides;
    double depth = control->rule->settings->step_height + each * control->rule->slope_tangent;
    for (int i = 0; i < strides && !character_has_failed(control->self); i++) {
        if (control->stands.kind == IN_THE_AIR &&
            go_if_clear(control, vec_scale(motion, (double)(strides - i) / strides))) {
            return;
        }
        stride(control, vec_scale(motion, 1.0 / strides));
        control->rest.kind = LANDING_NONE;
        if (control->stands.kind != IN_THE_AIR && !control->climbs) {
            keep_to_ground(control, depth, each / 2);
        }
    }
}

/* Whatever a ceiling turned the rise aside by is part of the run, and does not add to its pace. */
static col_vec run_left_after(col_vec run, col_vec aside) {
    if (vec_is_zero(aside)) {
        return run;
    }
    col_vec both = vec_add(run, aside);
    double pace = greater(vec_length(run), vec_length(aside));
    return vec_length(both) > pace ? vec_sub(vec_scale(vec_unit(both), pace), aside) : run;
}

static void rise(controller *control, col_vec motion) {
    const rules *rule = control->rule;
    col_vec start = control->mover->position;
    traveller_slide(control->mover, vec_scale(rule->up, climb_of(rule, motion)));
    col_vec aside = travel_of(rule, vec_sub(control->mover->position, start));
    walk(control, run_left_after(travel_of(rule, motion), aside));
}

landing controller_move(traveller *mover, col_vec motion) {
    const character *self = mover->self;
    controller control = {mover, self, &self->rule, .stands.kind = IN_THE_AIR};
    double climb = climb_of(&self->rule, motion);
    col_vec run = travel_of(&self->rule, motion);
    bool rises = climb > self->form.skin / CLEAR_BANDS;
    if (!rises) {
        find_ground_state(&control, !vec_is_zero(run));
    }
    if (control.stands.kind == IN_THE_AIR && go_if_clear(&control, motion)) {
        return control.rest;
    }
    if (rises) {
        rise(&control, motion);
        return control.rest;
    }
    walk(&control, run);
    if (climb < -self->form.skin / CLEAR_BANDS && landing_is_footing(&control.rest)) {
        traveller_note(mover, &control.rest.on.touch);
    } else if (climb < 0 && !control.climbs && !landing_is_footing(&control.rest)) {
        control.rest = traveller_fall(mover, -climb);
    }
    return control.rest;
}
