/* Small worlds to throw things in. */
#ifndef TESTS_UNIT_CORE_TRAJECTORY_YARD_H
#define TESTS_UNIT_CORE_TRAJECTORY_YARD_H

#include "tests/unit/core/specimens.h"

/* An empty world with a gravity of 10 along -Y, in which an edit is open. */
col_world *yard_open(int dimensions);
/* It takes over the caller's hold on the shape. */
void yard_add(col_world *world, const char *id, col_shape shape, col_pose pose);

/* A closed room of thin walls from `min` to `max`: a mesh, or in 2D a polyline. */
col_shape thin_room(int dimensions, col_vec min, col_vec max);

typedef struct thrown {
    col_trajectory_result end;
    col_bounce bounces[COL_MAX_BOUNCES];
    size_t bounce_count;
} thrown;

thrown throw_once(const col_world *world, col_projectile projectile);
/* The same flight in queries of `tick` seconds, each going on from the one before. */
thrown throw_by_ticks(const col_world *world, col_projectile projectile, double tick);

#endif
