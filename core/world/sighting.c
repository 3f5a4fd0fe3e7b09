/* The shapes of a body as a view sees it. */
#include "core/world/view.h"

const col_shape *sighting_hitboxes(const sighting *found, col_shape *room) {
    (void)room;
    return &found->state->defined->hitboxes;
}

bounds sighting_bounds(view *through, const sighting *found) {
    view_spend(through, 1);
    return definition_bounds(found->state->defined, &found->pose);
}
