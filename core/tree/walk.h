/* Walks a tree's leaves that a query may meet, roughly nearest first. */
#ifndef CORE_TREE_WALK_H
#define CORE_TREE_WALK_H

#include "core/tree/tree.h"

#include <float.h>

/* Covers the few float roundings between a node's bounds and its key. */
#define KEY_SLACK 0x1p-21F

/* The most nodes and leaves that opening one node leaves pending. */
enum { TREE_MOST_STACKED = 4 * TREE_WIDTH };

typedef enum tree_query_kind {
    TREE_NEAR,        /* by distance from `box` */
    TREE_CAST,        /* by the time at which `box`, at the velocity `direction`, arrives */
    TREE_NEAR_SCALED, /* by distance from `box`, once each axis is multiplied by `direction` */
    TREE_PLANE /* by direction . x - offset: a halfspace's distance, or its time of arrival */
} tree_query_kind;

typedef struct tree_query {
    tree_query_kind kind;
    bounds box;
    col_vec direction;
    double offset;
} tree_query;

/* A cast along each axis, with a spare lane: the time at a plane is (from - row) * rate. */
typedef struct tree_slabs {
    four_ints entry_row, exit_row;
    four_floats entry_from, exit_from;
    four_floats entry_rate, exit_rate; /* they differ by the slack */
} tree_slabs;

/* A query in the form that nodes are tested against. */
typedef struct tree_probe {
    float_box box;
    tree_slabs slabs;
    four_floats factors; /* for TREE_NEAR_SCALED; a little low, to cover their rounding */
    col_vec direction;
    double offset;
} tree_probe;

/*
 * A child in the low half. In the high half is its key, which is no more than the distance
 * (TREE_NEAR: squared) or time of anything under it.
 */
typedef int64_t tree_pending;

/* A whole number that is ordered as the keys are. */
static inline int32_t tree_key_rank(float key) {
    int32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits < 0 ? INT32_MIN - bits : bits;
}

static inline tree_pending tree_pending_of(uint32_t child, float key) {
    return tree_key_rank(key) * ((int64_t)1 << 32) + child;
}

typedef struct tree_walk {
    const tree *within;
    tree_query_kind kind;
    tree_probe probe;
    /* The caller may give a movable tree's leaves, to prefetch their owners from this offset. */
    const struct movable_leaf *leaves;
    size_t owner_offset;
    int64_t steps; /* nodes opened; the caller may count them off */
    size_t pending_count;
    tree_pending pending[TREE_MAX_HEIGHT * TREE_MOST_STACKED];
} tree_walk;

/* For bounds that are held relative to `origin`. */
void tree_probe_prepare(tree_probe *probe, const tree_query *query, col_vec origin);

void tree_walk_start(tree_walk *walk, const tree *within, const tree_query *query);
/* Quicker forms for the cast of a point, grown by `margin`. */
tree_slabs tree_ray_slabs(const tree *within, col_vec origin, double margin, col_vec direction);
void tree_walk_start_ray(tree_walk *walk, const tree *within, col_vec origin, double margin,
                         col_vec direction);

/* Goes on to another tree with the same origin, for the same query. */
static inline void tree_walk_restart(tree_walk *walk, const tree *within) {
    walk->within = within;
    walk->leaves = NULL;
    walk->pending[0] = tree_pending_of(within->root, -INFINITY);
    walk->pending_count = within->node_count > 0;
}

/* Stacks what lies under a node and has a key within `key_limit`, with the nearest on top. */
void tree_walk_open(tree_walk *walk, uint32_t node, float key_limit);

/* Finite, so that unused slots, whose keys are infinite, never pass. */
static inline float tree_key_limit(tree_query_kind kind, double limit) {
    if (kind == TREE_NEAR || kind == TREE_NEAR_SCALED) {
        limit = square(greater(limit, 0)) * (1 + KEY_SLACK);
    }
    return (float)clamp(limit, -FLT_MAX, FLT_MAX);
}

/* The next leaf that may lie within `limit`, a distance or time that may shrink between calls. */
static inline bool tree_walk_next(tree_walk *walk, double limit, uint32_t *leaf) {
    float key_limit = tree_key_limit(walk->kind, limit);
    tree_pending farthest = tree_pending_of(UINT32_MAX, key_limit);
    while (walk->pending_count > 0) {
        tree_pending next = walk->pending[--walk->pending_count];
        uint32_t child = (uint32_t)next;
        if (next > farthest) {
            continue;
        }
        if (child & TREE_LEAF) {
            *leaf = child & ~TREE_LEAF;
            return true;
        }
        tree_walk_open(walk, child, key_limit);
    }
    return false;
}

#endif
