/*
 * The mover is raised by a step, moved across and set down. It ducks under a lintel on the way. If
 * it comes down on something steep, a probe goes on ahead to see whether that leads to footing, so
 * that a slow mover climbs the same things as a fast one.
 */
#include "core/referee/motion/step.h"

#include "core/referee/geometry/contacts.h"

enum { ADVANCES_TRIED = 4, PROBES_AHEAD = 6 };

/* A shorter advance than this many skins would not get the shape that is cast over an edge. */
#define LEAST_ADVANCE 4

/* However small `max_slope` is, a probe goes no farther than on a slope with this tangent. */
#define GENTLEST_PROBED 0.25

typedef enum step_result { STEP_TAKEN, STEP_TOO_HIGH, STEP_IMPOSSIBLE } step_result;

typedef struct step {
    traveller *mover;
    double limit;  /* of the ground's height */
    double lowest; /* of the mover's own: where it began */
} step;

/* The height of the highest ground that it can step onto. */
static double step_limit(const traveller *mover, const ground_state *stands) {
    const character *self = mover->self;
    double base = stands->kind == ON_FOOTING
                      ? greater(stands->base, sole_height(self, mover->position))
                      : stands->base;
    return base + self->rule.settings->step_height + 2 * self->form.skin;
}

static double lift_of(const step *climb, const traveller *mover) {
    return greater(height_of(&mover->self->rule, mover->position) - climb->lowest, 0);
}

/* Whatever reaches down as far as the mover's middle is a wall, unless it leans over it. */
static bool may_be_overhead(const step *climb, const traveller *mover, const cast_hit *met) {
    const character *self = mover->self;
    const rules *rule = &self->rule;
    const convex *shape = &met->met.shape;
    double upward = height_of(rule, met->normal);
    if (fabs(upward) > LEAST_UPWARD || convex_is_endless(shape)) {
        return upward < -LEAST_UPWARD;
    }
    double bottom = height_of(rule, shape->center) - convex_reach(shape, vec_negate(rule->up));
    return bottom > climb->lowest + height_of(rule, self->form.whole.center);
}

/* Goes down by what it takes to pass under an obstacle, if that is less than it was raised. */
static bool duck(const step *climb, traveller *mover, col_vec motion, const cast_hit *met) {
    const character *self = mover->self;
    col_vec down = vec_negate(self->rule.up);
    col_vec inward = level_direction(&self->rule, vec_negate(met->normal));
    if (!may_be_overhead(climb, mover, met)) {
        return false;
    }
    double ahead = greater(vec_dot(motion, inward), LEAST_ADVANCE * self->form.skin);
    convex shape =
        mover_shape_at(&self->form, self->form.skin, vec_along(mover->position, inward, ahead));
    double depth = contacts_exit(self->near, &shape, down, lift_of(climb, mover));
    if (depth == 0 || depth == INFINITY) {
        return false;
    }
    col_vec place = mover->position;
    cast_hit floor;
    character_advance(self, &place, vec_scale(down, depth + self->form.skin), &floor);
    if (!floor.hit) {
        traveller_move_to(mover, place);
    }
    return !floor.hit;
}

/* Returns how far it got along `motion`. */
static double glide(const step *climb, traveller *mover, col_vec motion) {
    const rules *rule = &mover->self->rule;
    col_vec heading = vec_unit(motion);
    slide way;
    slide_begin(&way, mover->position, motion);
    for (int i = 0; i < MAX_SLIDES && slide_next_level(&way, mover, &motion); i++) {
        col_vec goal = vec_add(mover->position, vec_across(motion, rule->up));
        cast_hit met;
        traveller_go(mover, motion, &met);
        if (!met.hit) {
            break;
        }
        if (!duck(climb, mover, vec_sub(goal, mover->position), &met)) {
            slide_block_level(&way, mover, met.normal);
        }
    }
    return vec_dot(vec_sub(mover->position, way.start), heading);
}

static step_result set_down(const step *climb, traveller *mover, cast_hit *floor, ground *on) {
    const character *self = mover->self;
    traveller_go(mover, vec_scale(self->rule.up, -lift_of(climb, mover)), floor);
    if (!floor->hit) {
        return STEP_TAKEN;
    }
    if (height_of(&self->rule, floor->point) > climb->limit) {
        return STEP_TOO_HIGH;
    }
    *on = ground_classify(self, mover->position, floor);
    return on->kind == GROUND_WALKABLE ? STEP_TAKEN : STEP_IMPOSSIBLE;
}

/* Whether going on into what it came down on gets it over that, or onto footing. */
static bool leads_to_footing(const step *climb, col_vec raised, col_vec normal) {
    const character *self = climb->mover->self;
    const rules *rule = &self->rule;
    double reach = rule->settings->step_height / greater(rule->slope_tangent, GENTLEST_PROBED) +
                   self->form.inner_radius;
    col_vec ahead = vec_scale(level_direction(rule, normal), -reach / PROBES_AHEAD);
    traveller probe = traveller_trying(self, raised);
    step_result result = STEP_IMPOSSIBLE;
    for (int i = 0; i < PROBES_AHEAD && result == STEP_IMPOSSIBLE && !vec_is_zero(ahead); i++) {
        if (glide(climb, &probe, ahead) <= LEAST_ADVANCE * self->form.skin) {
            return false;
        }
        traveller lowered = probe;
        cast_hit floor;
        ground on;
        result = set_down(climb, &lowered, &floor, &on);
    }
    return result == STEP_TAKEN;
}

/* In a gully it comes down on one steep face, and slides to rest between two. */
static bool settles_ahead(const step *climb, ground_state *stands, col_vec start, col_vec motion) {
    traveller *mover = climb->mover;
    const character *self = mover->self;
    checkpoint before = checkpoint_of(mover);
    double advance = vec_dot(vec_sub(mover->position, start), motion);
    landing rest = traveller_fall(mover, 2 * lift_of(climb, mover) + self->form.inner_radius);
    if (rest.kind == LANDING_WEDGED && sole_height(self, mover->position) <= climb->limit &&
        vec_dot(vec_sub(mover->position, start), motion) >= advance / 2) {
        *stands = ground_state_on(self, mover->position, &rest);
        return true;
    }
    checkpoint_restore(mover, &before);
    return false;
}

static step_result advance_and_land(const step *climb, ground_state *stands, col_vec motion) {
    traveller *mover = climb->mover;
    const character *self = mover->self;
    col_vec start = mover->position;
    if (glide(climb, mover, motion) <= 2 * self->form.skin) {
        return STEP_IMPOSSIBLE;
    }
    col_vec raised = mover->position;
    cast_hit floor;
    landing rest = {.kind = LANDING_GROUND};
    step_result result = set_down(climb, mover, &floor, &rest.on);
    if (result == STEP_TAKEN) {
        *stands = floor.hit ? ground_state_on(self, mover->position, &rest) : *stands;
        return STEP_TAKEN;
    }
    if (settles_ahead(climb, stands, start, motion)) {
        return STEP_TAKEN;
    }
    if (result == STEP_IMPOSSIBLE && leads_to_footing(climb, raised, floor.normal)) {
        double base = climb->limit - self->rule.settings->step_height - 2 * self->form.skin;
        *stands = (ground_state){MID_STEP, base, floor.normal};
        return STEP_TAKEN;
    }
    return result;
}

bool step_up(traveller *mover, ground_state *stands, col_vec motion) {
    const character *self = mover->self;
    const step climb = {mover, step_limit(mover, stands), height_of(&self->rule, mover->position)};
    checkpoint before = checkpoint_of(mover);
    col_vec top = mover->position;
    cast_hit ceiling;
    double lift = greater(climb.limit - sole_height(self, top), 0);
    character_advance(self, &top, vec_scale(self->rule.up, lift), &ceiling);
    col_vec heading = vec_unit(motion);
    double advance = vec_length(motion);
    step_result result = STEP_TOO_HIGH;
    /* A long advance can take a round shape over the next step but one. */
    for (int i = 0; i < ADVANCES_TRIED && result == STEP_TOO_HIGH; i++) {
        traveller_move_to(mover, top);
        advance = greater(advance, LEAST_ADVANCE * self->form.skin);
        result = advance_and_land(&climb, stands, vec_scale(heading, advance));
        if (result != STEP_TAKEN) {
            checkpoint_restore(mover, &before);
        }
        advance /= 3;
    }
    return result == STEP_TAKEN;
}
