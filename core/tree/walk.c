/* The one traversal: a stack of pending children, with the nearest on top. */
#include "core/tree/walk.h"

#include "core/tree/lanes.h"

#include <float.h>

/* Covers the few float roundings between a node's bounds and its key. */
#define KEY_SLACK 0x1p-21F

/* Stands for the rate along an axis that a cast does not move on. */
#define FASTEST_RATE 1e30F

enum { CACHE_LINE = 64, FORESEEN_LINES = 4 };

static inline four_floats choose(four_ints mask, four_floats if_set, four_floats otherwise) {
    return (four_floats)((mask & (four_ints)if_set) | (~mask & (four_ints)otherwise));
}

static inline tree_slabs slabs_for(const float_box *box, col_vec velocity) {
    const four_floats min = {box->min[0], box->min[1], box->min[2], box->min[3]};
    const four_floats max = {box->max[0], box->max[1], box->max[2], box->max[3]};
    const four_floats fastest = {FASTEST_RATE, FASTEST_RATE, FASTEST_RATE, FASTEST_RATE};
    const four_ints least_rows = {0, 1, 2, 0};
    four_floats rate =
        1 / (four_floats){(float)velocity.x, (float)velocity.y, (float)velocity.z, 1};
    rate = choose((rate < fastest) & (rate > -fastest), rate, choose(rate < 0, -fastest, fastest));
    four_ints backward = rate < 0;
    return (tree_slabs){
        .entry_row = least_rows + (backward & 3),
        .exit_row = least_rows + (~backward & 3),
        .entry_from = choose(backward, min, max),
        .exit_from = choose(backward, max, min),
        .entry_rate = rate * (1 - KEY_SLACK),
        .exit_rate = rate * (1 + KEY_SLACK),
    };
}

void tree_walk_start(tree_walk *walk, const tree *within, const tree_query *query) {
    walk->kind = query->kind;
    walk->steps = 0;
    if (query->kind == TREE_PLANE) {
        walk->probe.direction = query->direction;
        walk->probe.offset = query->offset - vec_dot(query->direction, within->origin);
    } else {
        walk->probe.box = float_box_around(&query->box, within->origin);
    }
    if (query->kind == TREE_CAST) {
        walk->probe.slabs = slabs_for(&walk->probe.box, query->direction);
    }
    tree_walk_restart(walk, within);
}

void tree_walk_restart(tree_walk *walk, const tree *within) {
    walk->within = within;
    walk->pending[0] = (tree_pending){within->root, -INFINITY};
    walk->pending_count = within->node_count > 0;
}

/* Stacks the slots in `mask` but the nearest, which it returns. */
static inline uint32_t stack_all_but_nearest(tree_pending *pending, int *count,
                                             const tree_node *node, const float *keys,
                                             unsigned mask) {
    int slot = __builtin_ctz(mask);
    tree_pending nearest = {node->children[slot], keys[slot]};
    int bottom = *count;
    for (mask &= mask - 1; mask; mask &= mask - 1) {
        slot = __builtin_ctz(mask);
        tree_pending other = {node->children[slot], keys[slot]};
        bool nearer = other.key < nearest.key;
        tree_pending stacked = nearer ? nearest : other;
        nearest = nearer ? other : nearest;
        int place = (*count)++;
        for (; place > bottom && pending[place - 1].key < stacked.key; place--) {
            pending[place] = pending[place - 1];
        }
        pending[place] = stacked;
    }
    return nearest.child;
}

/* Starts to fetch what a node's leaves hold while the node itself is still on its way. */
static inline void foresee_leaves(const tree *within, uint32_t number) {
    if (within->leaf_data) {
        const char *data = within->leaf_data[number];
        for (int line = 0; line < FORESEEN_LINES; line++) {
            __builtin_prefetch(data + line * CACHE_LINE);
        }
    }
}

/* Always inlined, so that each caller gets a loop with its own test built in. */
__attribute__((always_inline)) static inline uint32_t next_leaf(tree_walk *walk, float limit,
                                                                node_test test) {
    const tree *within = walk->within;
    int count = walk->pending_count;
    int64_t steps = 0;
    uint32_t found = TREE_NONE;
    while (count > 0 && found == TREE_NONE) {
        tree_pending top = walk->pending[--count];
        found = top.key <= limit ? top.child : TREE_NONE;
        while (!(found & TREE_LEAF)) {
            const tree_node *node = &within->nodes[found];
            foresee_leaves(within, found);
            float keys[TREE_WIDTH];
            unsigned mask = test(&walk->probe, node, limit, keys);
            found =
                mask ? stack_all_but_nearest(walk->pending, &count, node, keys, mask) : TREE_NONE;
            steps++;
        }
    }
    walk->pending_count = count;
    walk->steps += steps;
    return found;
}

static uint32_t next_portable(tree_walk *walk, float limit) {
    switch (walk->kind) {
    case TREE_CAST:
        return next_leaf(walk, limit, lanes_cast);
    case TREE_NEAR:
        return next_leaf(walk, limit, lanes_near);
    default:
        return next_leaf(walk, limit, lanes_plane);
    }
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static uint32_t next_avx2(tree_walk *walk, float limit) {
    switch (walk->kind) {
    case TREE_CAST:
        return next_leaf(walk, limit, lanes_cast_avx2);
    case TREE_NEAR:
        return next_leaf(walk, limit, lanes_near_avx2);
    default:
        return next_portable(walk, limit);
    }
}
#endif

bool tree_walk_next(tree_walk *walk, double limit, uint32_t *leaf) {
    if (walk->kind == TREE_NEAR) {
        limit = square(greater(limit, 0)) * (1 + KEY_SLACK);
    }
    /* Finite, so that unused slots, whose keys are infinite, never pass. */
    float key_limit = float_above(clamp(limit, -FLT_MAX / 2, FLT_MAX / 2));
#if defined(__x86_64__)
    uint32_t found =
        walk->within->avx2 ? next_avx2(walk, key_limit) : next_portable(walk, key_limit);
#else
    uint32_t found = next_portable(walk, key_limit);
#endif
    *leaf = found & ~TREE_LEAF;
    return found != TREE_NONE;
}
