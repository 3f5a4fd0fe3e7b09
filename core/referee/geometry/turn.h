/* Turns a character's shape on the spot, until it meets something. */
#ifndef CORE_REFEREE_GEOMETRY_TURN_H
#define CORE_REFEREE_GEOMETRY_TURN_H

#include "core/referee/geometry/character.h"

/*
 * The body that stops the short turn from the rotation that it began with; NULL if none does. At no
 * moment may it be deeper than the tolerance and than before, or if it is sunk, than its ways out.
 * `struck` gets where it meets that body.
 */
const body *character_turn_blocker(const character *self, col_vec position, col_quat rotation,
                                   col_touch *struck);

#endif
