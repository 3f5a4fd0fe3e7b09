/* Runs a property over every ordered pair of bounded shapes, in every setting, in 2D and 3D. */
#ifndef TESTS_UNIT_CORE_PAIR_TRIALS_H
#define TESTS_UNIT_CORE_PAIR_TRIALS_H

#include "core/pair/pair.h"
#include "tests/unit/core/pair/brute_force.h"

typedef struct trial {
    specimen a, b;
    setting kind;
    int dimensions;
    double size;
} trial;

void run_trials(void (*property)(trial *pair), int rounds);

/* Fails with both shapes shown. */
void require(const trial *pair, bool holds, const char *what, double found);
void require_near(const trial *pair, double found, double expected, double tolerance,
                  const char *what);

/* `placed` has room for the two shapes, and must outlive the pair. */
convex_pair placed_pair(const trial *shapes, convex *placed);

col_contact_result contact_of(const col_shape *a, const col_shape *b);

/* The signed distance once `a` has moved by `motion` times `time`. */
double distance_after(const col_shape *a, const col_shape *b, col_vec motion, double time);

/* Its least value from `start` to `end`. */
double least_distance(const col_shape *a, const col_shape *b, col_vec motion, double start,
                      double end);

#endif
