/* Tells the air rule what a mover's abilities can use along a path: walls, ladders and pads. */
#ifndef CORE_REFEREE_CLAIMS_HOLDS_H
#define CORE_REFEREE_CLAIMS_HOLDS_H

#include "core/referee/claims/verifier.h"

/* Where its last move left it. It may have stayed there for all of the time since. */
void holds_resume(const verifier *judge, altitude *air);

/* At a point that the air rule has just been advanced to, by `seconds`. */
void holds_visit(const verifier *judge, altitude *air, col_vec point, const footing *under,
                 double seconds);

#endif
