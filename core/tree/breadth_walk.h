/*
 * Opens a node breadth first, for as long as few of its descendants are in a query's way, which
 * for most queries is down to the leaves. The loop has no branch that depends on the geometry but
 * its end, and the CPU fetches and tests several of its nodes at a time.
 */
#ifndef CORE_TREE_BREADTH_WALK_H
#define CORE_TREE_BREADTH_WALK_H

#include "core/base/prefetch.h"
#include "core/tree/lanes.h"

#include <string.h>

enum {
    /* With more in its way, a query does better to try the nearest and so shorten its limit. */
    FEW_FOUND = 12,
    /* The same for a cast among leaves of one item each, of which more lie along its way. */
    MOST_FOUND = 24,
    MOST_OPENED = MOST_FOUND + 1,
    PREFETCHED_ITEM_LINES = 9
};

_Static_assert(MOST_FOUND + TREE_WIDTH <= TREE_MOST_STACKED, "the stack has room");
_Static_assert(MOST_OPENED <= (UINT8_MAX + 1) / TREE_WIDTH, "a byte names any of their slots");

#define IN_EACH_BYTE 0x0101010101010101ULL

typedef struct breadth_walk {
    /* The slots of the opened nodes, one node after another. */
    _Alignas(TREE_ALIGNMENT) uint32_t children[MOST_OPENED * TREE_WIDTH];
    float keys[MOST_OPENED * TREE_WIDTH];
    /* Those in the query's way. The nodes before `first_unopened` are dealt with. */
    uint8_t nodes[MOST_FOUND + TREE_WIDTH];
    uint8_t leaves[MOST_FOUND + TREE_WIDTH];
    size_t first_unopened, node_count, leaf_count;
} breadth_walk;

/* For each mask, the numbers of its set bits, a byte each from the right. */
extern const uint64_t SET_BITS[1 << TREE_WIDTH];

/* Writes eight bytes, and returns how many of them count. */
static inline size_t list_slots(uint8_t *list, unsigned mask, uint64_t first_in_each_byte) {
    uint64_t slots = SET_BITS[mask] + first_in_each_byte;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    slots = __builtin_bswap64(slots);
#endif
    memcpy(list, &slots, sizeof slots);
    return (size_t)__builtin_popcount(mask);
}

/* Starts to fetch what a node's leaves hold while the node itself is still on its way. */
static inline void prefetch_items(const tree_node *node) {
    prefetch((const char *)node->children + CACHE_LINE, (size_t)PREFETCHED_ITEM_LINES * CACHE_LINE);
}

/*
 * Stops once more than `few` are found, which is at most MOST_FOUND. Always inlined, so that each
 * caller gets a loop with its own test built in.
 */
__attribute__((always_inline)) static inline void
breadth_walk_from(breadth_walk *found, tree within, uint32_t number, tree_probe probe, float limit,
                  size_t few, node_test test, child_copier copy) {
    size_t nodes = 0;
    size_t leaves = 0;
    size_t taken = 0;
    for (uint64_t first = 0;; first += TREE_WIDTH * IN_EACH_BYTE) {
        const tree_node *node = tree_node_at(&within, number);
        unsigned met = test(&probe, node, limit, &found->keys[taken * TREE_WIDTH]);
        unsigned are_leaves = copy(node, &found->children[taken * TREE_WIDTH]);
        if (within.first_with_items != TREE_NONE) {
            prefetch_items(number >= within.first_with_items ? node : within.nodes);
        }
        nodes += list_slots(&found->nodes[nodes], met & ~are_leaves, first);
        leaves += list_slots(&found->leaves[leaves], met & are_leaves, first);
        if (nodes == taken || nodes + leaves > few) {
            break;
        }
        number = found->children[found->nodes[taken++]];
    }
    found->first_unopened = taken;
    found->node_count = nodes;
    found->leaf_count = leaves;
}

static inline int64_t breadth_walk_steps(const breadth_walk *found) {
    return (int64_t)found->first_unopened + 1;
}

#endif
