/* Tells the bottom of a closed mesh from a sheet that is merely wound to face down. */
#ifndef CORE_REFEREE_GEOMETRY_UNDERSIDE_H
#define CORE_REFEREE_GEOMETRY_UNDERSIDE_H

#include "core/referee/geometry/character.h"

/* Whether the inside of its own body lies on this triangle. `upward` is a unit direction. */
bool is_underside(const character *self, const obstacle *met, col_vec upward);

#endif
