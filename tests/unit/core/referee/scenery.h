/* Builds the same scenery as solid boxes, or as one thin surface: a mesh, or in 2D segments. */
#ifndef TESTS_UNIT_CORE_REFEREE_SCENERY_H
#define TESTS_UNIT_CORE_REFEREE_SCENERY_H

#include "tests/unit/core/referee/arena.h"

typedef struct scenery {
    arena *place;
    bool thin;
    int box_count;
    col_vec *corners; /* three for each triangle; in 2D, two for each segment */
    size_t corner_count;
} scenery;

/* A thin box of no thickness is a sheet. */
void scenery_box(scenery *built, col_pose pose, col_vec half_extents);

/* Fills the space from `min` to `max` with boxes, so many along each axis. */
void scenery_tiles(scenery *built, col_vec min, col_vec max, col_vec counts);

/* Thin ground of `cells` squares each way, from -half_width to half_width. */
void scenery_terrain(scenery *built, double half_width, int cells,
                     double (*height)(double x, double z));

/* The thin scenery so far, as a shape for the caller to release. */
col_shape scenery_take_surface(scenery *built);

void scenery_finish(scenery *built);

#endif
