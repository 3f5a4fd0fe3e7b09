/* Floors, slopes and walls for trials. Each is made of several pieces, so it has seams. */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_SURFACES_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_SURFACES_H

#include "tests/unit/core/referee/guarantees/trial.h"

/* Surfaces reach this far each way along z. One of their seams lies at z = 0. */
#define SURFACE_REACH 60.0

/* The top of a slab is the plane y = 0 of `pose`, for x between `from` and `to`. */
void build_slab(trial *self, col_pose pose, double from, double to);

/* At height 0. */
void build_floor(trial *self);

/* A slab through the origin that rises toward +x. At a right angle it is a wall that faces -x. */
void build_slope(trial *self, double angle, double from, double to);
col_vec slope_normal(double angle);

/* Anywhere from just too steep to stand on up to `most_degrees`. */
double roll_steep_angle(trial *self, double most_degrees);

/* A box that reaches all the way along z. */
void build_beam(trial *self, double left, double bottom, double right, double top);

/* A wall that faces -x from x = 0. Its courses stick out by different amounts, up to `most`. */
void build_trimmed_wall(trial *self, double height, double most);

/* Within a tick, moves everything but the player. */
void shift_level(trial *self, col_vec offset);

#endif
