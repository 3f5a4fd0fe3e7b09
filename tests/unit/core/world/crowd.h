/* Large worlds of numbered bodies on a grid, for the tests of memory and of work. */
#ifndef TESTS_UNIT_CORE_WORLD_CROWD_H
#define TESTS_UNIT_CORE_WORLD_CROWD_H

#include "collide.h"

/* The text lasts until the next call. */
const char *crowd_id(int number);
/* Places are two units apart. */
col_vec crowd_place(int number);

col_world *crowd_world(double history);
/* Begins the next tick, a sixtieth of a second on. */
void crowd_begin_tick(col_world *world);

/* These need an open transaction, and apply to the bodies from `first` to before `end`. */
void crowd_put(col_world *world, int first, int end, col_body described);
void crowd_shift(col_world *world, int first, int end, col_vec offset);
void crowd_remove(col_world *world, int first, int end);

/* In an edit of its own. */
void crowd_add(col_world *world, int count, col_body described);

#endif
