/*
 * Keeps the seams of a 2D shape out of its normals. A piece that is met just at a corner could give
 * any normal that parts it alone from the other shape, even that of a side which it shares with
 * the next piece. Such a normal is replaced by one of the outline's own at that corner.
 */
#ifndef CORE_PAIR_SEAMS_H
#define CORE_PAIR_SEAMS_H

#include "core/pair/pair.h"

static inline bool pair_has_seams(const convex_pair *pair) {
    return (pair->a->hidden_sides | pair->b->hidden_sides) != 0;
}

/*
 * The normal to report for shapes that touch, with a's centre at `offset` from b's. Of two that
 * would do, it is the one that faces a's `motion` more.
 */
col_vec normal_without_seams(const convex_pair *pair, col_vec offset, col_vec motion,
                             const separation *touch);

/*
 * Whether a solid piece with seams is touched along `normal` on a side, or at the end of a side,
 * that is no seam and whose own normal has a cosine above `least` with `facing`.
 */
bool touches_open_side(const convex *piece, col_vec normal, col_vec facing, double least);

#endif
