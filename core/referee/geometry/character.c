/* Sets a character up for one move. */
#include "core/referee/geometry/character.h"

/* The default `min_ledge`, as a share of the half-width. */
#define LEDGE_SHARE 0.125

/* A move longer than this many times the shape's size meets too little of the box round it. */
#define LONGEST_GATHERED 16

static inline void take_shape(character *self, const col_pose *pose) {
    const definition *defined = self->defined;
    mover_shape_init(&self->form, defined, pose);
    self->half_width =
        self->rule.gravity > 0 ? mover_shape_half_width(&self->form, self->rule.up) : 0;
    self->min_ledge =
        defined->mover.has_min_ledge ? defined->mover.min_ledge : LEDGE_SHARE * self->half_width;
}

void character_init(character *self, surroundings *near, const sighting *mover) {
    const definition *defined = mover->state->defined;
    view *through = near->through;
    through->self = mover->seen;
    through->layers &= defined->blocked_by;
    through->movers = defined->mover.blocked_by.listed;
    through->triggers = false;
    self->near = near;
    self->rule = rules_for(through->world, defined);
    self->defined = defined;
    self->began = mover->pose;
    take_shape(self, &mover->pose);
    self->sunk = NULL;
    self->unchanged_since = INFINITY;
    self->only = NULL;
    self->ignored = NULL;
    self->ignored_since = INFINITY;
    self->drops = self->is_claimed = false;
    self->last_move = NULL;
    self->stood = NULL;
}

NOT_INLINED void character_set_rotation(character *self, col_quat rotation) {
    take_shape(self, &(col_pose){self->began.position, rotation});
}

void character_gather(const character *self, col_vec from, col_vec to, triangle_list *known) {
    const mover_shape *form = &self->form;
    const col_mover *settings = self->rule.settings;
    col_vec motion = vec_sub(to, from);
    if (vec_magnitude(motion) > LONGEST_GATHERED * (form->whole.size + form->whole.radius)) {
        return;
    }
    col_vec rise = vec_scale(self->rule.up, settings->step_height + 2 * settings->tolerance);
    col_vec drop = vec_scale(self->rule.up, -(footing_reach(self) + form->inner_radius));
    bounds box =
        bounds_grown(mover_part_bounds(&form->whole), settings->tolerance + 8 * form->skin);
    box.min = vec_add(vec_add(box.min, vec_min(from, to)), vec_min(rise, drop));
    box.max = vec_add(vec_add(box.max, vec_max(from, to)), vec_max(rise, drop));
    surroundings_gather(self->near, &box, known, motion);
}
