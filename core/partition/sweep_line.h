/*
 * A line that sweeps the plane from left to right, and holds the edges that cross it in order from
 * the bottom up. Points of equal x are passed from the bottom up too, so no edge is upright to it.
 */
#ifndef CORE_PARTITION_SWEEP_LINE_H
#define CORE_PARTITION_SWEEP_LINE_H

#include "collide.h"

/* Its ends lie in one sorted array without repeats, so their addresses give their order. */
typedef struct swept_edge {
    const col_vec *left, *right;
    int winding; /* 1 if the outline runs from left to right here, and -1 if back */
    int above;   /* the winding number just above it */
    size_t top;  /* of its stack, while triangles are made */
} swept_edge;

typedef struct sweep_line {
    const swept_edge *waiting, *waiting_end;
    swept_edge *open;
    size_t open_count;
} sweep_line;

/* Neighbours among the open edges, from `first` to just before `end`. */
typedef struct edge_run {
    size_t first, end;
} edge_run;

/* The sweep's order, for sorting and searching col_vec items. */
int sweep_compare_points(const void *first, const void *second);

/* Reorders the edges. False if out of memory; otherwise the caller frees `open`. */
bool sweep_line_start(sweep_line *line, swept_edge *edges, size_t count);

/* The open edges that end at the next point or pass through it. If none do, where they would be. */
edge_run sweep_line_find(const sweep_line *line, const col_vec *point);

/* Moves past a point, at which those edges are cut short. Gives the edges that now begin there. */
edge_run sweep_line_pass(sweep_line *line, const col_vec *point, edge_run met);

/* The units of work in finding and passing a point. */
int64_t sweep_line_effort(const sweep_line *line, edge_run met, edge_run begun);

#endif
