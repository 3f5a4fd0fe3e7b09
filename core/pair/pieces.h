/* Breaks two shapes of any kind into the pairs of convex pieces that may meet. */
#ifndef CORE_PAIR_PIECES_H
#define CORE_PAIR_PIECES_H

#include "core/pair/pair.h"
#include "core/shape/mesh.h"
#include "core/tree/walk.h"

/* A shape where it stands, ready for many queries. */
typedef struct operand {
    const col_shape *composite; /* a shape made of pieces at `pose`, or NULL for `convex` */
    col_pose pose;
    convex convex;
    col_piece piece;
    uint64_t order; /* among the pieces of its shape, as they were given: settles ties */
} operand;

static inline void operand_place(operand *placed, const col_shape *shape, const col_pose *pose) {
    placed->piece = (col_piece){NULL, NULL, -1};
    placed->order = 0;
    placed->composite = shape_is_composite(shape) ? shape : NULL;
    if (placed->composite) {
        placed->pose = *pose;
        placed->piece.part = unnamed_part_of(shape);
    } else {
        convex_place(&placed->convex, shape, pose);
    }
}

bounds operand_bounds(const operand *shape);

/* The query that finds what `shape` may meet, in a tree at `pose` (NULL: where it stands). */
tree_query operand_query(const operand *shape, const col_vec *motion, const col_pose *pose);

/* A search begins a larger struct of the caller's, to which `visit` casts it back. */
typedef struct piece_search {
    void (*visit)(struct piece_search *search, convex_pair *pair, const operand *b);
    const col_vec *motion; /* of a, relative to b; NULL if there is none */
    double limit;          /* the greatest distance, or fraction of the motion, of interest */
    col_work *work;
    bool stands_for_point; /* a has area, but only to cull for a point that may lie in a seam */
    bool joins_buried;     /* see piece_walk */
    bool finished;
    col_status status;
} piece_search;

/* Visits pairs roughly nearest first. A visit may lower `limit`, or set `finished`. */
void search_pieces(piece_search *search, const operand *a, const operand *b);

#endif
