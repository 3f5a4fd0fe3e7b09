/* Descends two trees together, so that each pair of nodes is tested once for all that they hold. */
#include "core/tree/overlaps.h"

#include "core/math/tolerance.h"
#include "core/tree/lanes.h"

/* Near the origin, where floats are finer than the touching band, bounds this near still meet. */
#define GAP_SQUARED ((float)(CULLING_BANDS * TOUCHING_BAND * CULLING_BANDS * TOUCHING_BAND))

typedef struct branch {
    const tree_node *node;
    int slot;
} branch;

static unsigned slots_meeting(overlap_search *search, const tree_node *node, branch other) {
    tree_probe probe;
    float keys[TREE_WIDTH];
    probe.box = tree_slot_box(other.node, other.slot);
    search->steps++;
#if defined(__x86_64__)
    if (search->first->avx2) {
        return lanes_near_avx2(&probe, node, GAP_SQUARED, keys);
    }
#endif
    return lanes_near(&probe, node, GAP_SQUARED, keys);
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
