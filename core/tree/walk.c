/* The one traversal: a stack of pending children, with the nearest on top. */
#include "core/tree/walk.h"

#include "core/tree/lanes.h"

#include <float.h>

/* Covers the few float roundings between a node's bounds and its key. */
#define KEY_SLACK 0x1p-21

/* Stands for the rate along an axis that a cast does not move on. */
#define FASTEST_RATE 1e30

enum { CACHE_LINE = 64, FORESEEN_LINES = 4 };

static inline tree_slab slab_for(const float_box *box, int axis, double velocity) {
    double rate = clamp(1 / velocity, -FASTEST_RATE, FASTEST_RATE);
    const float sides[2] = {box->max[axis], box->min[axis]};
    int backward = rate < 0;
    return (tree_slab){
        .entry_row = axis + 3 * backward,
        .exit_row = axis + 3 * !backward,
        .entry_from = sides[backward],
        .exit_from = sides[!backward],
        .entry_rate = (float)(rate * (1 - KEY_SLACK)),
        .exit_rate = (float)(rate * (1 + KEY_SLACK)),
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
        walk->probe.slabs[0] = slab_for(&walk->probe.box, 0, query->direction.x);
        walk->probe.slabs[1] = slab_for(&walk->probe.box, 1, query->direction.y);
        walk->probe.slabs[2] = slab_for(&walk->probe.box, 2, query->direction.z);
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
