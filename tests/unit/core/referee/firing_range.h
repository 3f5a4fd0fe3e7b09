/*
 * Levels of upright walls for the shots' property tests, and lines of sight through them that are
 * worked out here, by slabs, with none of the library's geometry. Coordinates are the arena's.
 */
#ifndef TESTS_UNIT_CORE_REFEREE_FIRING_RANGE_H
#define TESTS_UNIT_CORE_REFEREE_FIRING_RANGE_H

#include "core/math/bounds.h"
#include "tests/unit/core/referee/scenery.h"
#include "tests/unit/core/specimens.h"

enum { MAX_RANGE_WALLS = 8 };

/* Consecutive rounds go through 2D and 3D, solids and one thin surface, and every frame. */
enum { RANGE_VARIANTS = 2 * 2 * ARENA_FRAMES };

typedef struct firing_range {
    arena place;
    scenery built;
    bounds walls[MAX_RANGE_WALLS];
    size_t wall_count;
} firing_range;

/* An upright capsule whose position is at its feet. At its least height it is a ball. */
typedef struct pill {
    double radius, height;
    bool has_flat_ends; /* which makes it a cylinder; only in 3D */
} pill;

/* The caller ends the level with scenery_finish. */
void range_open(firing_range *range, int round, double gravity_in_2d);
/* Made of several flush tiles. It may have no thickness in a thin level. */
void range_add_wall(firing_range *range, col_vec min, col_vec max);

/* Drops z in 2D. */
col_vec range_flatten(const firing_range *range, col_vec point);

/* With each wall grown by `margin`, or shrunk by it as far as it can be. */
bool range_line_is_clear(const firing_range *range, col_vec from, col_vec to, double margin);

col_shape pill_shape(pill kind);
col_vec pill_center(pill kind, col_vec position);
/* Negative inside it. */
double pill_distance(pill kind, col_vec position, col_vec point);
/* A point of its surface. `turn` and `rise` each run from 0 to 1. In 2D, `turn` picks a side. */
col_vec pill_point(const firing_range *range, pill kind, double turn, double rise);

col_shot range_shot(const firing_range *range, col_vec origin, col_vec direction);

#endif
