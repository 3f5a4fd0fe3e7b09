/* The order of overlapping pairs: by the bytes of their first ids, and then of their second. */
#ifndef CORE_WORLD_PAIR_ORDER_H
#define CORE_WORLD_PAIR_ORDER_H

#include "collide.h"

col_status sort_pairs(col_pairs *pairs);

#endif
