/* Walks a tree's leaves that a query may meet, roughly nearest first. */
#ifndef CORE_TREE_WALK_H
#define CORE_TREE_WALK_H

#include "core/tree/tree.h"

typedef enum tree_query_kind {
    TREE_NEAR, /* by distance from `box` */
    TREE_CAST, /* by the time at which `box`, at the velocity `direction`, arrives */
    TREE_PLANE /* by direction . x - offset: a halfspace's distance, or its time of arrival */
} tree_query_kind;

typedef struct tree_query {
    tree_query_kind kind;
    bounds box;
    col_vec direction;
    double offset;
} tree_query;

typedef struct tree_pending {
    uint32_t child;
    float key; /* no more than the distance (TREE_NEAR: squared) or time of anything under it */
} tree_pending;

typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

/* A cast along each axis, with a spare lane: the time at a plane is (row - from) * rate. */
typedef struct tree_slabs {
    four_ints entry_row, exit_row;
    four_floats entry_from, exit_from;
    four_floats entry_rate, exit_rate;
} tree_slabs;

/* A query in the form that nodes are tested against. */
typedef struct tree_probe {
    float_box box;
    tree_slabs slabs;
    col_vec direction;
    double offset;
} tree_probe;

typedef struct tree_walk {
    const tree *within;
    tree_query_kind kind;
    tree_probe probe;
    int64_t steps; /* nodes opened; the caller may count them off */
    int pending_count;
    tree_pending pending[TREE_MAX_HEIGHT * TREE_WIDTH];
} tree_walk;

void tree_walk_start(tree_walk *walk, const tree *within, const tree_query *query);

/* Goes on to another tree with the same origin, for the same query. */
void tree_walk_restart(tree_walk *walk, const tree *within);

/* The next leaf that may lie within `limit`, a distance or time that may shrink between calls. */
bool tree_walk_next(tree_walk *walk, double limit, uint32_t *leaf);

#endif
