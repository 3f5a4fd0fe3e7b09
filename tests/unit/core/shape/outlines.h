/* Seeded 2D shapes made of pieces, each with its outline as plain edges for brute force. */
#ifndef TESTS_UNIT_CORE_SHAPE_OUTLINES_H
#define TESTS_UNIT_CORE_SHAPE_OUTLINES_H

#include "tests/unit/core/specimens.h"

enum { MOST_OUTLINE_EDGES = 200 };

typedef struct outline_edge {
    col_vec start, end; /* any solid lies to the left */
} outline_edge;

typedef struct outlined {
    col_shape shape;
    outline_edge edges[MOST_OUTLINE_EDGES]; /* in the shape's own frame */
    int count;
} outlined;

/* Tiles, a concave polygon or a polyline, on whole numbers from 0 to 6. The caller releases it. */
void any_outlined(outlined *made, col_shape_type type);

/* Adds the edges of a closed outline. */
void outline_add(outlined *to, const col_vec *points, int count);

/* For a point in the shape's own frame. */
int outline_winding(const outlined *round, col_vec point);
double outline_distance(const outlined *from, col_vec point);

/* One edge as a segment, where the shape stands. */
col_shape outline_segment(const outlined *of, int edge);

#endif
