/* Signed distances by trying every direction that could decide them, in extended precision. */
#ifndef TESTS_UNIT_CORE_PAIR_BRUTE_FORCE_H
#define TESTS_UNIT_CORE_PAIR_BRUTE_FORCE_H

#include "tests/unit/core/specimens.h"

double brute_distance(const specimen *a, const specimen *b);

/* How far `a` lies beyond `b` along a unit direction. */
double brute_gap(const specimen *a, const specimen *b, col_vec direction);

double brute_distance_to(const specimen *shape, col_vec point);

/* The size that errors are measured against. */
double specimens_size(const specimen *a, const specimen *b);

#endif
