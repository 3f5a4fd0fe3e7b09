/* A client that stops reporting stays where it is, even in the air. It must not shoot from there.
 */
#ifndef CORE_REFEREE_CLAIMS_HOVER_H
#define CORE_REFEREE_CLAIMS_HOVER_H

#include "core/world/view.h"

/* Whether the air rule would refuse a claim to stay where it is. Failures go to the view. */
bool mover_is_hovering(view *through, const body *mover);

#endif
