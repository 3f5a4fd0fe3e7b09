/* What the referee's worked examples share. Each program runs its tests once in every frame. */
#ifndef TESTS_UNIT_CORE_REFEREE_FIXTURE_H
#define TESTS_UNIT_CORE_REFEREE_FIXTURE_H

#include "tests/unit/core/numbers.h"
#include "tests/unit/core/referee/level.h"

/* Above the skin at which a mover stops, and the rounding of Unix time. */
#define MILLIMETRE 1e-3

/* Returns the program's exit status. */
int run_in_every_frame(const struct CMUnitTest *tests, size_t count);

/* Each closes the arena before it. */
arena *open_empty(int dimensions, double gravity);
/* A floor at height 0, with a capsule standing at `position`. NULL settings: 6 a second. */
arena *open_floor(col_vec position, const col_mover *settings);

/* Replaces the player's settings, as a patch would. */
void set_mover(arena *place, const col_mover *settings);

/* Macros, so that a failure names the line of the test. */
#define assert_accepted(verdict) assert_int_equal((verdict).reason, COL_ACCEPTED)
#define assert_refused(verdict, expected) assert_int_equal((verdict).reason, expected)

#endif
