/* Descends two trees together, so that each pair of nodes is tested once for all that they hold. */
#include "core/tree/overlaps.h"

#include "core/math/tolerance.h"

/* Near the origin, where floats are finer than the touching band, bounds this near still meet. */
#define GAP ((float)(CULLING_BANDS * TOUCHING_BAND))

typedef struct branch {
    const tree_node *node;
    int slot;
} branch;

static inline unsigned slots_meeting(overlap_search *search, const tree_node *node, branch other) {
    four_ints meet[2] = {{-1, -1, -1, -1}, {-1, -1, -1, -1}};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        float least = other.node->rows[axis][other.slot] - GAP;
        float greatest = other.node->rows[axis + 3][other.slot] + GAP;
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            meet[half] &= (tree_row_lanes(node, axis, 4 * half) <= greatest) &
                          (tree_row_lanes(node, axis + 3, 4 * half) >= least);
        }
    }
    search->steps++;
    return lanes_set(meet[0]) | lanes_set(meet[1]) << 4;
}

static void cross(overlap_search *search, branch a, branch b);

/* One branch of the first tree against the slots of `node`, in the second, that `mask` names. */
static void cross_slots(overlap_search *search, branch a, const tree_node *node, unsigned mask) {
    for (mask &= slots_meeting(search, node, a); mask && !search->finished; mask &= mask - 1) {
        cross(search, a, (branch){node, __builtin_ctz(mask)});
    }
}

/* Two branches whose bounds meet. */
static void cross(overlap_search *search, branch a, branch b) {
    uint32_t first = a.node->children[a.slot];
    uint32_t second = b.node->children[b.slot];
    if (first & second & TREE_LEAF) {
        search->finished = !search->visit(search, first & ~TREE_LEAF, second & ~TREE_LEAF);
        return;
    }
    if (first & TREE_LEAF) {
        cross_slots(search, a, &search->second->nodes[second], ~0U);
        return;
    }
    const tree_node *node = &search->first->nodes[first];
    for (unsigned mask = slots_meeting(search, node, b); mask && !search->finished;
         mask &= mask - 1) {
        branch child = {node, __builtin_ctz(mask)};
        if (second & TREE_LEAF) {
            cross(search, child, b);
        } else {
            cross_slots(search, child, &search->second->nodes[second], ~0U);
        }
    }
}

static void search_within(overlap_search *search, const tree_node *node) {
    for (int slot = 0; slot < TREE_WIDTH && !search->finished; slot++) {
        if (!(node->children[slot] & TREE_LEAF)) {
            search_within(search, &search->first->nodes[node->children[slot]]);
        }
        if (node->children[slot] != TREE_NONE) {
            cross_slots(search, (branch){node, slot}, node, (1U << slot) - 1);
        }
    }
}

void tree_find_overlaps(overlap_search *search) {
    const tree_node *root = &search->first->nodes[search->first->root];
    if (search->first == search->second) {
        search_within(search, root);
        return;
    }
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (root->children[slot] != TREE_NONE) {
            cross_slots(search, (branch){root, slot}, &search->second->nodes[search->second->root],
                        ~0U);
        }
    }
}
