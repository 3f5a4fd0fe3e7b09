/* A claim is priced before it is followed, so the zones on its way add to its allowances first. */
#ifndef CORE_REFEREE_CLAIMS_PADS_H
#define CORE_REFEREE_CLAIMS_PADS_H

#include "core/referee/claims/trial.h"

/* Whether any zone lies near the claimed path. */
bool claim_is_near_zones(const move *next, const col_claim *claim);

/*
 * Gives the mover the push of each pad along a path from its place, as far as it can pay its way.
 * Returns whether there was one.
 */
bool pads_credit(move *next, const verifier *judge, const path *way);

#endif
