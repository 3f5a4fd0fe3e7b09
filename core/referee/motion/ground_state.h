/* How a mover stands while the server moves it. */
#ifndef CORE_REFEREE_MOTION_GROUND_STATE_H
#define CORE_REFEREE_MOTION_GROUND_STATE_H

#include "core/referee/geometry/fall.h"

typedef enum ground_state_kind {
    IN_THE_AIR,
    MID_STEP, /* on the steep part of a step, such as its bevel, with footing close below */
    ON_FOOTING
} ground_state_kind;

typedef struct ground_state {
    ground_state_kind kind;
    double base;    /* the height from which steps up and down are measured */
    col_vec normal; /* of what it rests on */
} ground_state;

static inline ground_state ground_state_on(const character *self, col_vec position,
                                           const landing *rest) {
    if (rest->kind == LANDING_WEDGED) {
        return (ground_state){ON_FOOTING, sole_height(self, position), self->rule.up};
    }
    const col_touch *touch = &rest->on.touch;
    return (ground_state){ON_FOOTING, height_of(&self->rule, touch->point), touch->normal};
}

/* A place on a path to go back to, if what is tried from there comes to nothing. */
typedef struct checkpoint {
    col_vec position;
    size_t path_count, contact_count;
} checkpoint;

static inline checkpoint checkpoint_of(const traveller *mover) {
    return (checkpoint){mover->position, mover->taken ? mover->taken->count : 0,
                        mover->contacts ? mover->contacts->count : 0};
}

static inline void checkpoint_restore(traveller *mover, const checkpoint *earlier) {
    mover->position = earlier->position;
    if (mover->taken) {
        mover->taken->count = earlier->path_count;
        mover->taken->points[earlier->path_count - 1] = earlier->position;
    }
    if (mover->contacts) {
        mover->contacts->count = earlier->contact_count;
    }
}

#endif
