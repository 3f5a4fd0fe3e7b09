/* What the tests of col_intersect share. */
#ifndef TESTS_UNIT_CORE_GAMEBRYO_INTERSECTION_SUPPORT_H
#define TESTS_UNIT_CORE_GAMEBRYO_INTERSECTION_SUPPORT_H

#include "tests/unit/core/numbers.h"

col_shape shape_at(col_shape shape, double x, double y, double z);
col_shape shape_turned(col_shape shape, col_vec axis, double degrees);

/* The default approach, with these velocities and `dt`. */
col_approach approach_with(col_vec velocity_a, col_vec velocity_b, double dt);
col_approach approach_swapped(col_approach approach);

col_intersection intersection_of(col_shape a, col_shape b, col_approach approach);

/* Normals may have any length here. */
typedef struct expected_meeting {
    double time;
    col_vec point, normal_a, normal_b;
} expected_meeting;

/* With opposite normals. */
expected_meeting meeting_at(double time, col_vec point, col_vec normal_a);

void expect_in_this_order(col_shape a, col_shape b, col_approach approach, expected_meeting want);
/* In both orders. */
void expect_meeting(col_shape a, col_shape b, col_approach approach, expected_meeting want);

#endif
