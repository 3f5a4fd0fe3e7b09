/* Finds the first moment of contact of two shapes, and the convex pieces that meet then. */
#ifndef CORE_GAMEBRYO_MOMENT_H
#define CORE_GAMEBRYO_MOMENT_H

#include "core/pair/pieces.h"

/* The straight way that a takes, as b sees it. Distances along it stand in for times. */
typedef struct course {
    col_vec direction; /* unit, unless both distances are 0 */
    double ahead;      /* how far a may be run forward */
    double behind;     /* and backward */
} course;

typedef struct moment {
    bool found;
    double travel;    /* along the course; negative if backward */
    convex a, b;      /* the pieces, at their given poses */
    col_vec offset;   /* a's centre less b's, then. Sliding along a halfspace is left out */
    separation touch; /* their contact then */
    col_piece piece;
    uint64_t order;
} moment;

col_status find_first_moment(const operand *a, const operand *b, const course *way, col_work *work,
                             moment *result);

#endif
