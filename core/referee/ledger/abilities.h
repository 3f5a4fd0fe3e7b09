/*
 * The events of the air rule that a mover's abilities add. Each makes flights out of the arcs and
 * flights that there are, and none starts higher than its source allows.
 */
#ifndef CORE_REFEREE_LEDGER_ABILITIES_H
#define CORE_REFEREE_LEDGER_ABILITIES_H

#include "core/referee/ledger/altitude.h"

/* How long before some point of a path a thing may have happened, by each of an arc's clocks. */
typedef struct earlier {
    double time, crossed;
} earlier;

/* These are told at a point of a path, after its footing. */

/* A wall or steep ground is near enough to jump from. */
void altitude_wall_near(altitude *air, const rules *rule, double height, earlier touched);
/* It touches a wall. That slows its fall, if it has a `wall_slide_speed`. */
void altitude_wall_slide(altitude *air, const rules *rule, double height, earlier touched);
/* What altitude_steep does for arcs. */
void altitude_steep_in_flight(altitude *air, const rules *rule, double height, bool is_bank,
                              earlier touched);
/* It is in a zone that may be climbed at `speed`. */
void altitude_climb(altitude *air, const rules *rule, double height, double speed, earlier touched);

/* The zone that it was in at the end of its last move has risen since, at `speed`. */
void altitude_raise_climb(altitude *air, const rules *rule, double rise, double speed);

/* A claim ends at this height. Whatever does not allow that spends air jumps until it does. */
void altitude_air_jumps(altitude *air, const rules *rule, double height);

/* A claim has ended at this height. If anything allows that, whatever does not never happened. */
void altitude_forget_below(altitude *air, const rules *rule, double height);

#endif
