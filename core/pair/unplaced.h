/* Closed forms that work straight from two shapes, as placing them would cost as much again. */
#ifndef CORE_PAIR_UNPLACED_H
#define CORE_PAIR_UNPLACED_H

#include "collide.h"
#include "core/math/tolerance.h"

/* The touching band at the ends of the world, which is quicker to assume than to work out. */
#define WIDEST_BAND (8 * PLACEMENT_ROUNDING * COL_MAX_COORDINATE)

/* Each returns false to decline, as near touching. */
bool collide_capsules(const col_shape *a, const col_shape *b, col_collision *result);
bool contact_capsules(const col_shape *a, const col_shape *b, col_contact_result *result);
bool collide_boxes(const col_shape *a, const col_shape *b, col_collision *result);

/* Quicker still, for capsules that are centred and lie along their own Y axes. */
bool collide_upright(const col_shape *a, const col_shape *b, col_collision *result);
bool contact_upright(const col_shape *a, const col_shape *b, col_contact_result *result);

#endif
