/* Makes exact the direction that a search has found between two cores, of which one is curved. */
#ifndef CORE_PAIR_POLISH_H
#define CORE_PAIR_POLISH_H

#include "core/pair/pair.h"

/* How far a's core lies beyond b's along a unit direction. The widest is their signed distance. */
typedef struct core_gap {
    col_vec normal;
    double width;
} core_gap;

static inline bool pair_is_curved(const convex_pair *pair) {
    return convex_is_curved(pair->a) || convex_is_curved(pair->b);
}

/* Gaps that differ by this much are equal: the rounding in one grows with the cores' distance. */
static inline double gap_tolerance(const convex_pair *pair, double distance) {
    return greater(pair_tolerance(pair), CONVERGED * distance);
}

/* The widest gap near a unit direction. It is never narrower than that along `start`. */
core_gap polish_gap(convex_pair *pair, col_vec start);

/* The whole answer for the widest gap. */
void separation_by_gap(convex_pair *pair, core_gap gap, separation *result);

#endif
