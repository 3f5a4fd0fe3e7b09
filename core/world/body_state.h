/* What a body is at one moment. The present, the past and a transaction's notes each hold some. */
#ifndef CORE_WORLD_BODY_STATE_H
#define CORE_WORLD_BODY_STATE_H

#include "core/shape/posing.h"
#include "core/world/definition.h"

typedef struct body_state {
    col_pose pose;
    double angle; /* in 2D, as it was given */
    col_vec velocity;
    int64_t epoch;
    posing *posed;       /* of its hitboxes; NULL if they have their own poses */
    definition *defined; /* NULL while the body does not exist */
} body_state;

/*
 * Holds a posing for the hitboxes of `next`, which has its definition. That of `former` serves
 * again if it is the same.
 */
col_status posing_obtain(definition_table *table, const body_state *former, const double *numbers,
                         size_t count, body_state *next);
void posing_destroy(definition_table *table, posing *unheld);

static inline void posing_retain(posing *held) {
    if (held) {
        held->holders++;
    }
}

static inline void posing_release(definition_table *table, posing *held) {
    if (held && --held->holders == 0) {
        posing_destroy(table, held);
    }
}

static inline void state_retain(const body_state *held) {
    definition_retain(held->defined);
    posing_retain(held->posed);
}

static inline void state_release(definition_table *table, const body_state *held) {
    posing_release(table, held->posed);
    definition_release(table, held->defined);
}

static inline bool states_differ_only_in_pose(const body_state *first, const body_state *second) {
    return first->defined == second->defined && first->posed == second->posed &&
           first->epoch == second->epoch && vec_equal(first->velocity, second->velocity);
}

/* Whether a posing of the one suits the other. Both exist. */
static inline bool states_share_hitboxes(const body_state *first, const body_state *second) {
    const col_shape *hitboxes = &first->defined->hitboxes;
    const col_shape *others = &second->defined->hitboxes;
    return shape_has_parts(hitboxes) && shape_has_parts(others) &&
           composite_of(hitboxes) == composite_of(others);
}

bounds posed_state_bounds(const body_state *state, const col_pose *end, const posing *end_posed);

/* Round its shape and hitboxes, for all of a smooth move to other poses. */
static inline bounds state_swept_bounds(const body_state *state, const col_pose *end,
                                        const posing *end_posed) {
    return state->posed || end_posed ? posed_state_bounds(state, end, end_posed)
                                     : definition_swept_bounds(state->defined, &state->pose, end);
}

/* The same where it stands. */
static inline bounds state_bounds(const body_state *state) {
    return state->posed ? posed_state_bounds(state, &state->pose, state->posed)
                        : definition_bounds(state->defined, &state->pose);
}

#endif
