/* Moves a character's shape in a straight line until it meets something. */
#ifndef CORE_REFEREE_GEOMETRY_CAST_H
#define CORE_REFEREE_GEOMETRY_CAST_H

#include "core/referee/geometry/character.h"

/* The rest is set only if it hit. */
typedef struct cast_hit {
    bool hit;
    double fraction;
    col_vec point, normal;
    obstacle met;
} cast_hit;

static inline col_touch cast_touch(const cast_hit *found) {
    return (col_touch){found->met.piece, found->point, found->normal};
}

/*
 * The first thing in the way of the shape, shrunk by `margin`. A character that is sunk moves as
 * its overlap lets it; any other may move out of or along what it starts in.
 */
void character_cast(const character *self, double margin, col_vec from, col_vec motion,
                    cast_hit *found);

/* Straight down, to find ground: what the character is sunk in is taken as anything else is. */
void character_cast_down(const character *self, double margin, col_vec from, double length,
                         cast_hit *found);

/* Whether the shape that claims are judged by can go straight from one place to the other. */
bool character_can_pass(const character *self, col_vec from, col_vec to);

/* Where a cast stops, `clearance` short of the surface if it hit, and never before its start. */
col_vec cast_stop(const cast_hit *found, col_vec from, col_vec motion, double clearance);

/* Casts the shape less its skin, and moves `position` to where the whole shape touches. */
void character_advance(const character *self, col_vec *position, col_vec motion, cast_hit *found);

/* Cuts a shape down to the part that lands first: an upright capsule's lower ball is cheaper. */
static inline void keep_landing_part(const character *self, convex *shape) {
    if (shape->kind == CORE_SEGMENT && mover_shape_is_round_below(&self->form, self->rule.up)) {
        double down = -copysign(1, height_of(&self->rule, shape->half_axis));
        convex_sphere(shape, vec_along(shape->center, shape->half_axis, down), shape->radius,
                      shape->planar);
    }
}

/* One shape against one obstacle. It counts its work in `search`. */
bool obstacle_sweep(const obstacle *met, const convex *shape, col_vec motion, double limit,
                    obstacle_search *search, passage *found);

/* Whether a sweep began in its obstacle, no deeper than `most_depth`, and goes no deeper. */
bool runs_along(const passage *found, col_vec motion, double most_depth);

/* Whether a plane with this unit normal, or its opposite, stays between the two all the way. */
bool stays_apart(const convex *shape, const obstacle *met, col_vec motion, col_vec axis,
                 double clearance);

#endif
