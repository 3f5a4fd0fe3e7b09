/* Whether something that a mover touches from above is wide enough to hold it: `min_ledge`. */
#ifndef CORE_REFEREE_GEOMETRY_LEDGE_H
#define CORE_REFEREE_GEOMETRY_LEDGE_H

#include "core/referee/geometry/character.h"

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
 * A flat sole may touch an obstacle anywhere. This is the point of it, level with `point`, that is
 * nearest to being under the middle of the mover.
 */
col_vec ledge_inner_point(const character *self, col_vec position, const obstacle *met,
                          col_vec point);

/* The short shift across gravity that takes the shrunk shape off a trim; zero if there is none. */
col_vec ledge_way_off(const character *self, double margin, col_vec position, const obstacle *met,
                      col_vec point);

#endif
