/* A wall or ceiling that a pushed mover meets turns the push along it. */
#ifndef CORE_REFEREE_CLAIMS_DEFLECTION_H
#define CORE_REFEREE_CLAIMS_DEFLECTION_H

#include "core/referee/move.h"

/* Turns each push along what it runs into on this path. Returns whether any was turned anew. */
bool deflect_pushes(const character *self, const path *way, allowance *funds);

#endif
