/* Descends two trees together, so that each pair of nodes is tested once for all that they hold. */
#include "core/tree/overlaps.h"

#include "core/math/tolerance.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

enum { ALL_SLOTS = (1 << TREE_WIDTH) - 1 };

/* Near the origin, where floats are finer than the touching band, bounds this near still meet. */
#define GAP ((float)(CULLING_BANDS * TOUCHING_BAND))

typedef struct node_slot {
    const tree_node *node;
    int slot;
} node_slot;

NOT_INLINED static unsigned lanes_meeting(const tree_node *node, node_slot other) {
    unsigned apart = 0;
    for (int axis = 0; axis < 3; axis++) {
        float least = other.node->rows[axis][other.slot] - GAP;
        float greatest = other.node->rows[axis + 3][other.slot] + GAP;
        for (int first = 0; first < TREE_WIDTH; first += 4) {
            apart |= lanes_set((tree_row_lanes(node, axis, first) > greatest) |
                               (tree_row_lanes(node, axis + 3, first) < least))
                     << first;
        }
    }
    return apart ^ ALL_SLOTS;
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static unsigned lanes_meeting_avx2(const tree_node *node,
                                                                   node_slot other) {
    __m256 apart = _mm256_setzero_ps();
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        __m256 least = _mm256_set1_ps(other.node->rows[axis][other.slot]) - GAP;
        __m256 greatest = _mm256_set1_ps(other.node->rows[axis + 3][other.slot]) + GAP;
        __m256 above = _mm256_cmp_ps(greatest, _mm256_loadu_ps(node->rows[axis]), _CMP_LT_OQ);
        __m256 below = _mm256_cmp_ps(least, _mm256_loadu_ps(node->rows[axis + 3]), _CMP_GT_OQ);
        apart = _mm256_or_ps(apart, _mm256_or_ps(above, below));
    }
    return (unsigned)_mm256_movemask_ps(apart) ^ ALL_SLOTS;
}
#endif

static inline unsigned slots_meeting(overlap_search *search, const tree_node *node,
                                     node_slot other) {
    search->steps++;
#if defined(__x86_64__)
    if (search->first->avx2) {
        return lanes_meeting_avx2(node, other);
    }
#endif
    return lanes_meeting(node, other);
}

static void open_slots(overlap_search *search, node_slot a, node_slot b);

/* Two slots whose bounds meet. */
static inline void cross(overlap_search *search, node_slot a, node_slot b) {
    uint32_t first = a.node->children[a.slot];
    uint32_t second = b.node->children[b.slot];
    if (first & second & TREE_LEAF) {
        search->finished = !search->visit(search, first & ~TREE_LEAF, second & ~TREE_LEAF);
    } else {
        open_slots(search, a, b);
    }
}

/* One slot of the first tree against the slots of `node`, in the second, that `mask` names. */
static inline void cross_slots(overlap_search *search, node_slot a, const tree_node *node,
                               unsigned mask) {
    for (mask &= slots_meeting(search, node, a); mask && !search->finished; mask &= mask - 1) {
        cross(search, a, (node_slot){node, __builtin_ctz(mask)});
    }
}

/* At least one of them is a node. */
static void open_slots(overlap_search *search, node_slot a, node_slot b) {
    uint32_t first = a.node->children[a.slot];
    uint32_t second = b.node->children[b.slot];
    if (first & TREE_LEAF) {
        cross_slots(search, a, &search->second->nodes[second], ~0U);
        return;
    }
    const tree_node *node = &search->first->nodes[first];
    for (unsigned mask = slots_meeting(search, node, b); mask && !search->finished;
         mask &= mask - 1) {
        node_slot child = {node, __builtin_ctz(mask)};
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
            cross_slots(search, (node_slot){node, slot}, node, (1U << slot) - 1);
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
            cross_slots(search, (node_slot){root, slot},
                        &search->second->nodes[search->second->root], ~0U);
        }
    }
}
