/* What the manual lets a player do, worked out from plain queries and never by the referee. */
#ifndef TESTS_UNIT_CORE_REFEREE_GUARANTEES_ORACLE_H
#define TESTS_UNIT_CORE_REFEREE_GUARANTEES_ORACLE_H

#include "tests/unit/core/referee/guarantees/trial.h"

/* How far the figure extends from its feet along a unit direction. */
double figure_extent(const trial *self, col_vec direction);

/* Where the figure touches a plane through the origin, straight above or below `position`. */
col_vec figure_on_plane(const trial *self, col_vec normal, col_vec position);

/* Whether the figure would overlap nothing of the level there. */
bool figure_fits(const trial *self, col_vec position);

/* Where the figure stops if it is lowered from a clear place, by at most `most`. */
col_vec figure_lowered(const trial *self, col_vec position, double most);

/* The mover's `min_ledge`, or its default. */
double least_ledge(const trial *self);

double take_off_speed(const trial *self);

/* The height that a rise at this speed gains. */
double height_of_launch(double speed);

/* The most height that the air rule allows above the last footing, so long after it. */
double air_ceiling(const trial *self, double seconds);

/* The distance that a mover can save up. */
double saved_distance(const trial *self);

/* The part of a displacement that the allowance of distance pays for. */
double level_distance(const trial *self, col_vec displacement);

#endif
