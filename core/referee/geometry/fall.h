/* Lets a mover's whole shape fall, down steep ground and off trims, until something holds it. */
#ifndef CORE_REFEREE_GEOMETRY_FALL_H
#define CORE_REFEREE_GEOMETRY_FALL_H

#include "core/referee/geometry/ground.h"
#include "core/referee/geometry/slide.h"

typedef enum landing_kind {
    LANDING_NONE,
    LANDING_JAMMED, /* between things that are too narrow to be footing */
    LANDING_WEDGED, /* steep faces that together are footing */
    LANDING_GROUND
} landing_kind;

typedef struct landing {
    landing_kind kind;
    ground on;
    col_vec crease; /* the way down, where steep faces met and did not hold it; otherwise zero */
} landing;

static inline bool landing_is_footing(const landing *found) {
    return found->kind >= LANDING_WEDGED;
}

landing traveller_fall(traveller *mover, double length);

#endif
