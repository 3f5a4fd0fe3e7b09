/*
 * Which touches of a `one_way` body count. Casts, footing and contacts all ask here, so claims and
 * the server's own moves agree.
 *
 * No passage is remembered: a mover deeper in a piece than claims allow is passing through it.
 * So it is never sunk in one, and each leg of a path is judged from where that leg begins.
 */
#ifndef CORE_REFEREE_GEOMETRY_ONE_WAY_H
#define CORE_REFEREE_GEOMETRY_ONE_WAY_H

#include "core/referee/geometry/character.h"

/* A piece lifts a mover by normals within 60 degrees of the way that it faces. */
#define LEAST_LIFTING 0.5

typedef struct one_way_touch {
    const obstacle *met;
    col_vec point, normal;
    col_vec from, at; /* the mover's position as it set out, and as it touches */
} one_way_touch;

/* The unit direction out of the face that blocks, at the view's time; zero for any other body. */
col_vec one_way_direction(const character *self, const body *owner);

/* Whether a body is `one_way` and has moved since the mover did. If so, sets its two poses. */
bool one_way_has_moved(const character *self, const body *owner, col_pose *from, col_pose *to);

/* Whether the touched body has moved, and the mover was in front of that face of it before. */
bool one_way_was_above(const character *self, const one_way_touch *touch);

/* Whether the mover at `position` is passing through this piece, whichever way it goes. */
bool one_way_is_open(const character *self, const obstacle *met, col_vec position);

/* Whether the touch can hold the mover up. */
bool one_way_carries(const character *self, const one_way_touch *touch);

/* Whether it also stops this move, which may be one that is free to drop. */
bool one_way_blocks(const character *self, const one_way_touch *touch);

/* For a copy of a character: whatever can carry it stops it too. */
static inline void one_way_hold_fast(character *self) {
    self->is_claimed = false;
    self->last_move = NULL;
}

#endif
