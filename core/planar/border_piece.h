/* A stretch of a line that is cut shorter and shorter, with no rounding on the way. */
#ifndef CORE_PLANAR_BORDER_PIECE_H
#define CORE_PLANAR_BORDER_PIECE_H

#include "core/planar/figure.h"

typedef enum stop_kind { STOP_NONE, STOP_AT_CORNER, STOP_AT_CUT } stop_kind;

/* A cut is kept as the border that made it, so later cuts are judged against the true crossing. */
typedef struct stop {
    stop_kind kind;
    col_vec corner;
    border cut;
} stop;

typedef struct border_piece {
    border line;
    stop start, end;
    bool gone;
} border_piece;

border_piece border_piece_of_side(const figure *shape, size_t index);

/* Keeps what lies inside the core of `shape`, its outline included. */
void border_piece_clip(border_piece *piece, const figure *shape);

/* For a stop that is not STOP_NONE. */
col_vec border_piece_point(const border_piece *piece, const stop *where);

#endif
