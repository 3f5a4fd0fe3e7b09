/* Whether something that a mover touches from above is wide enough to hold it: `min_ledge`. */
#ifndef CORE_REFEREE_GEOMETRY_LEDGE_H
#define CORE_REFEREE_GEOMETRY_LEDGE_H

#include "core/referee/geometry/cast.h"

/* The width that ground needs. Even a `min_ledge` of 0 must leave out the seams of a flush wall. */
static inline double ledge_width(const character *self) {
    return greater(self->min_ledge, 4 * self->form.skin);
}

/*
 * Whether the whole shape, resting on the obstacle near `position` and clear of walls, could bring
 * `point` that far inside its outline as seen from above.
 */
bool ledge_holds(const character *self, col_vec position, const obstacle *met, col_vec point);

/*
 * A flat sole may touch ground anywhere, and any piece of it. This is the same touch at the level
 * point of that ground which is nearest to being under the middle of the mover.
 */
cast_hit ledge_inner_touch(const character *self, col_vec position, const cast_hit *found);

/* The short shift across gravity that takes the shrunk shape off a trim; zero if there is none. */
col_vec ledge_way_off(const character *self, double margin, col_vec position, const cast_hit *trim);

#endif
