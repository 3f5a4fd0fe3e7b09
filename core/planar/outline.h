/* A bounded figure's outline as straight edges and arcs, counter-clockwise. */
#ifndef CORE_PLANAR_OUTLINE_H
#define CORE_PLANAR_OUTLINE_H

#include "core/planar/figure.h"

/* An arc stays within one quadrant of its circle. */
typedef struct edge {
    col_vec start, end;
    col_vec center;
    double radius; /* 0 if it is straight */
} edge;

/* A capsule has two sides, and each of its caps lies in up to three quadrants. */
enum { MOST_ROUND_EDGES = 8 };

typedef struct outline {
    const figure *shape;
    col_vec origin; /* what its coordinates are counted from */
    size_t count;
    edge round_edges[MOST_ROUND_EDGES];
} outline;

/* A bare segment has one edge. */
void outline_trace(outline *traced, const figure *shape, col_vec origin);

edge outline_edge(const outline *traced, size_t index);

#endif
