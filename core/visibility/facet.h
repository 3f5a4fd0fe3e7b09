/* The flat sides of pieces that have a target's box wholly behind them. */
#ifndef CORE_VISIBILITY_FACET_H
#define CORE_VISIBILITY_FACET_H

#include "core/shape/convex.h"

enum { MOST_FACETS_OF_A_PIECE = 3 };

/* Relative to the box's centre. In 2D it is an edge, drawn out along z. */
typedef struct facet {
    int count;
    col_vec corners[4]; /* anticlockwise round the normal */
    col_vec normal;     /* of unit length, and away from the box */
} facet;

typedef struct target_box {
    col_vec center, half;
    double grain;
} target_box;

/* How far it reaches from its centre along a normal, times that normal's length. */
static inline double reach_of_box(const target_box *box, col_vec normal) {
    return vec_dot(box->half, vec_abs(normal));
}

/* Returns their count. Only triangles, boxes and 2D segments have any, and none is a sliver. */
int facets_before_box(const convex *piece, const target_box *box,
                      facet found[MOST_FACETS_OF_A_PIECE]);

#endif
