/* 2D shapes with straight sides: two of them are apart only if a side's normal shows a gap. */
#ifndef CORE_PAIR_SIDES_H
#define CORE_PAIR_SIDES_H

#include "core/pair/pair.h"

/*
 * The widest gap between the cores along any side's normal, and that normal, out of b. For cores
 * that meet it is minus their depth. It stops at the first gap wider than `enough`.
 */
double planar_widest_gap(convex_pair *pair, double enough, col_vec *normal);

/* Whether planar_collide is the way to test this 2D pair. */
bool planar_has_sides(const convex_pair *pair);

/* UNDECIDED near touching, and where only a radius could close the gap. */
relation planar_collide(convex_pair *pair);

#endif
