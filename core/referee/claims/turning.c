/* A turn must be of a kind that the mover may make, clear of things, and no way to gain height. */
#include "core/referee/claims/turning.h"

#include "core/referee/claims/evidence.h"
#include "core/referee/geometry/turn.h"

/* In radians. A client that keeps its rotation in 32-bit floats differs by less. */
#define NO_TURN 1e-6

/* The cosine of 1 degree, less rounding. */
#define UPRIGHT (0.9998476951563913 - 1e-12)

static col_vec up_in_frame(const move *next, col_quat rotation) {
    return quat_rotate(quat_inverse(rotation), next->self.rule.up);
}

/* The tilt is taken from how the game last stood the mover, or it would add up claim by claim. */
static bool stays_upright(move *next, col_quat rotation) {
    col_vec present = up_in_frame(next, next->self.began.rotation);
    col_vec *upright = &next->known.upright;
    if (vec_dot(present, *upright) < UPRIGHT - PARALLEL) {
        *upright = present;
    }
    return vec_dot(up_in_frame(next, rotation), *upright) >= UPRIGHT;
}

static bool may_turn(move *next, col_quat rotation) {
    const character *self = &next->self;
    if (self->rule.settings->turns == COL_TURNS_UPRIGHT) {
        /* A 2D world with no gravity is seen from above. */
        return self->rule.gravity > 0 ? stays_upright(next, rotation) : self->form.whole.planar;
    }
    return self->rule.settings->turns == COL_TURNS_FREE;
}

NOT_INLINED col_status turning_read(move *next, const col_claim *claim) {
    bool is_planar = next->self.form.whole.planar;
    if (is_planar ? claim->rotation || !length_is_valid(fabs(claim->angle)) : claim->has_angle) {
        return COL_INVALID;
    }
    col_quat rotation = claim->rotation ? *claim->rotation : col_quat_from_angle(claim->angle);
    if (col_quat_normalize(&rotation) != COL_OK) {
        return COL_INVALID;
    }
    if (may_turn(next, rotation)) {
        next->turn = (claimed_turn){.is_asked = true, rotation, is_planar ? claim->angle : 0};
        return COL_OK;
    }
    bool is_same = quat_angle_between(next->self.began.rotation, rotation) <= NO_TURN;
    return is_same ? COL_OK : COL_CANNOT_TURN;
}

/* How far the turn moves the shape's centre, which need not lie at the body's position. */
static col_vec shift_of_center(const move *next) {
    character turned = next->self;
    character_set_rotation(&turned, next->turn.rotation);
    return vec_sub(turned.form.whole.center, next->self.form.whole.center);
}

static bool is_legal(move *next, trial *judged, col_vec shift) {
    const character *self = &next->self;
    col_vec end = path_end(&judged->taken);
    if (self->sunk) {
        move_keep_sides(next, end);
        move_start_at(next, self->form.sink, end);
    }
    col_touch struck;
    const body *blocker = character_turn_blocker(self, end, next->turn.rotation, &struck);
    bool rises = climb_of(&self->rule, shift) > self->form.skin;
    double excess = rises ? height_excess(self, &judged->book.air, vec_add(end, shift)) : 0;
    if (judged->reason == COL_ACCEPTED && blocker) {
        trial_refuse(judged, next, COL_BLOCKED, 0, &struck);
        judged->blocker = blocker->id;
    } else if (excess > 0) {
        trial_refuse(judged, next, COL_AIRBORNE, excess, NULL);
    }
    return !blocker && excess == 0;
}

/* It is the centre that flies, so all that is known of the position moves the other way. */
static void keep_center_in_flight(move *next, trial *judged, col_vec shift) {
    double rise = climb_of(&next->self.rule, shift);
    altitude_shift(&judged->book.air, -rise);
    for (int i = 0; i < 2; i++) {
        sample *earlier = &next->known.last_take_off.ends[i];
        earlier->position = vec_sub(earlier->position, shift);
        earlier->ceiling -= rise;
    }
}

NOT_INLINED bool turning_judge(move *next, trial *judged) {
    col_vec shift = shift_of_center(next);
    bool is_allowed = is_legal(next, judged, shift);
    if (!is_allowed && next->self.rule.settings->enforce) {
        return false;
    }
    keep_center_in_flight(next, judged, shift);
    move_turn(next);
    if (!is_allowed) {
        move_forget_sides(next, path_end(&judged->taken));
    }
    return true;
}
