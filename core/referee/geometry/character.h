/* A mover among its surroundings: what all of the referee's geometry is asked about. */
#ifndef CORE_REFEREE_GEOMETRY_CHARACTER_H
#define CORE_REFEREE_GEOMETRY_CHARACTER_H

#include "core/referee/geometry/mover_shape.h"
#include "core/referee/geometry/surroundings.h"
#include "core/referee/rules.h"

/* A surface whose normal rises less than this (about a degree) is a wall, and no kind of ground. */
#define LEAST_UPWARD 0.02

typedef struct overlap overlap;

/* How a mover's last move took the other bodies. */
typedef struct last_view {
    double at;
    const body *carrier; /* the one under it, or NULL */
    const col_pose *carrier_pose;
    int64_t carrier_epoch;
} last_view;

/* The ground that its last move left under it. */
typedef struct last_ground {
    bool is_known;     /* not if it has only just been placed */
    const body *owner; /* NULL if there was none */
    col_vec point;     /* on that body, moved along with it since */
} last_ground;

typedef struct character {
    surroundings *near;
    const definition *defined;
    col_pose began; /* its pose before this move */
    rules rule;
    mover_shape form;
    double half_width, min_ledge; /* both 0 without gravity */
    const overlap *sunk;          /* what it began too deep in; NULL if nothing */
    /* Casts may be told to meet fewer bodies. */
    double unchanged_since; /* only those that have not changed after this time */
    const body *only, *ignored;
    double ignored_since; /* those that have moved as `ignored` has since then are ignored too */
    /* The rest decide which `one_way` bodies it passes. */
    bool drops;      /* none carries it */
    bool is_claimed; /* its way is a client's, which may drop through, and is not known in full */
    const last_view *last_move; /* NULL if it is not known, or cannot matter */
    const last_ground *stood;   /* NULL if it cannot matter */
} character;

static inline rules rules_for(const col_world *world, const definition *defined) {
    double now = world->options.time;
    double paused = pauses_since(&world->paused, now - defined->mover.burst - TIME_MARGIN);
    return rules_of(&defined->mover, defined->slope, world->up, world->gravity, now, paused);
}

/* Narrows the surroundings' view to what blocks this mover. */
void character_init(character *self, surroundings *near, const sighting *mover);

/* Turns its shape. `began` stays as it is. */
void character_set_rotation(character *self, col_quat rotation);

/* Gathers what a move between two places may meet, with its steps and the ground beneath it. */
void character_gather(const character *self, col_vec from, col_vec to, triangle_list *known);

static inline bool character_has_failed(const character *self) {
    return self->near->through->status != COL_OK;
}

static inline bool slope_is_walkable(const character *self, col_vec normal) {
    return height_of(&self->rule, normal) >= self->rule.slope_cosine - TOUCHING_BAND;
}

/* The height of its lowest point. */
static inline double sole_height(const character *self, col_vec position) {
    const convex *whole = &self->form.whole;
    return height_of(&self->rule, vec_add(position, whole->center)) -
           convex_reach(whole, vec_negate(self->rule.up));
}

/* How far below it ground counts as footing, since it may have jumped from there. */
static inline double footing_reach(const character *self) {
    const col_mover *settings = self->rule.settings;
    return settings->jump_height + settings->tolerance + 2 * self->form.skin;
}

#endif
