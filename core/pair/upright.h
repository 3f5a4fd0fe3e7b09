/* Two capsules of the usual kind: each about its own origin, and along its own Y. */
#ifndef CORE_PAIR_UPRIGHT_H
#define CORE_PAIR_UPRIGHT_H

#include "collide.h"

/* Both return false for other capsules, near touches, and axes that are nearly but not quite
 * parallel. */
bool collide_upright(const col_shape *a, const col_shape *b, col_collision *result);
bool contact_upright(const col_shape *a, const col_shape *b, col_contact_result *result);

#endif
