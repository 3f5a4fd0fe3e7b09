/* The general path: it answers any two bounded convex shapes from their support points alone. */
#ifndef CORE_PAIR_GENERAL_H
#define CORE_PAIR_GENERAL_H

#include "core/pair/simplex.h"

enum {
    /* Far more than any search takes: round hulls of thousands of points need about 30. */
    MAX_ITERATIONS = 128,
    /* Rounding can hide a step's progress, or cause a cycle; this many such steps end a search. */
    MAX_STALLS = 4
};

relation general_collide(convex_pair *pair);
bool general_contact(convex_pair *pair, double reach, separation *result);
bool general_sweep(convex_pair *pair, col_vec motion, double limit, passage *result);

/* The same contact, searched for from points of the difference that are likely to be near it. */
bool general_contact_from(convex_pair *pair, const simplex *start, double reach,
                          separation *result);

/* Fills in `result` for cores that meet, given the way out and how far it is. */
void separation_by_exit(convex_pair *pair, col_vec normal, double depth, separation *result);

/* For 3D cores that meet within `start`, a reduced simplex. */
void polytope_depth(convex_pair *pair, const simplex *start, separation *result);

/* From the cores' distance and b's core point to those of the whole shapes. */
static inline separation separation_of(const convex_pair *pair, double core_distance,
                                       col_vec normal, col_vec on_core) {
    return (separation){core_distance - pair->radius, normal,
                        vec_along(on_core, normal, pair->b->radius)};
}

#endif
