/*
 * Cuts a solid into convex pieces, between the points of its boundary. It makes triangles, flips
 * them into a constrained Delaunay triangulation, and then joins those that stay convex together.
 */
#ifndef CORE_PARTITION_PARTITION_H
#define CORE_PARTITION_PARTITION_H

#include "core/partition/boundary.h"

/* A half-edge: one side of one piece. They run counter-clockwise. */
typedef struct piece_side {
    const col_vec *start;
    struct piece_side *next, *previous; /* NULL once it is no side of a piece any more */
    struct piece_side *twin;            /* the other side of a cut; NULL on the boundary */
    const col_vec *apex;                /* the third corner of the triangle that it had */
    const col_vec *before, *after;      /* the neighbours of `start` along the boundary */
    bool leads_piece;                   /* true of one side of each piece */
    bool is_marked;                     /* while the partition is made: it has been seen */
} piece_side;

typedef struct partition {
    piece_side *sides;
    size_t count;
} partition;

/* It reorders the boundary's edges, and borrows its points. Free `sides` whatever the status. */
col_status partition_make(partition *made, boundary *solid, col_work *work);

/* The first step, which leaves out all but `start`, `next` and `previous`. */
col_status partition_triangulate(partition *made, boundary *solid, col_work *work);

static inline void sides_join(piece_side *first, piece_side *second) {
    first->next = second;
    second->previous = first;
}

#endif
