/*
 * The order in which a game places its bodies, which seldom changes from tick to tick. Knowing it
 * spares the search by id, and lets each body be fetched from memory before its turn.
 */
#ifndef CORE_WORLD_PLACING_ORDER_H
#define CORE_WORLD_PLACING_ORDER_H

#include "collide.h"

typedef struct body body;

/* Start from zero, and free `turns` at the end. It is only a guess: no answer depends on it. */
typedef struct placing_order {
    body **turns; /* NULL where a body has gone */
    size_t count, capacity;
    size_t next;
    size_t surprises;
} placing_order;

/* As body_find_present. */
body *placing_order_find(col_world *world, const char *id);
void placing_order_forget(placing_order *usual, const body *gone);
/* Gives back the room of turns that it no longer has. */
void placing_order_trim(placing_order *usual);

#endif
