/* Whether a shooter could have had its muzzle where a shot begins. */
#ifndef CORE_REFEREE_SHOTS_ORIGIN_H
#define CORE_REFEREE_SHOTS_ORIGIN_H

#include "core/referee/shots/shooter.h"

typedef enum origin_finding {
    ORIGIN_IMPOSSIBLE,
    ORIGIN_SHOWN,  /* it could, from a place where other players see it */
    ORIGIN_UNSHOWN /* it could, but only from a place that it passed between two ticks' places */
} origin_finding;

/* Failures go to the shooter's view. */
origin_finding shot_origin_find(shooter_view *from, const col_shot *shot);

#endif
