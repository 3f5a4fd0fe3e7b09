/* Whether a world can take a body as it is described. */
#ifndef CORE_WORLD_DESCRIPTION_H
#define CORE_WORLD_DESCRIPTION_H

#include "collide.h"

/* For all that goes into its definition, but for the names of layers. */
col_status description_check(const col_body *described, int dimensions);

#endif
