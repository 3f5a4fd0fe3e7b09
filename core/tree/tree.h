/*
 * The wide bounding tree that meshes, compounds and worlds share. Its bounds are floats, rounded
 * outward: it only culls, so no answer depends on them.
 */
#ifndef CORE_TREE_TREE_H
#define CORE_TREE_TREE_H

#include "core/base/cpu.h"
#include "core/tree/float_box.h"

#include <string.h>

enum {
    TREE_WIDTH = 8,
    TREE_ALIGNMENT = TREE_WIDTH * sizeof(float), /* so that no row lies in two cache lines */
    TREE_MAX_HEIGHT = 48,
    TREE_TALLEST_BUILT = TREE_MAX_HEIGHT - 8, /* the rest is room to grow */
    TREE_LEAF_COUNT_BITS = 2,
    TREE_MAX_LEAF_ITEMS = 1 << TREE_LEAF_COUNT_BITS,
    TREE_MAX_ITEMS = 1 << 28
};

/* A child is the number of a node, or a leaf's value with this bit set. */
#define TREE_LEAF 0x80000000U
#define TREE_NONE UINT32_MAX

typedef struct tree_node {
    float rows[6][TREE_WIDTH]; /* least x, y, z, then greatest; inside out in an unused slot */
    uint32_t children[TREE_WIDTH];
} tree_node;

typedef struct tree {
    tree_node *nodes;
    size_t node_count, node_capacity;
    uint32_t node_step;        /* a node lies its number times this many bytes after the first */
    uint32_t first_with_items; /* nodes from this one on are followed by their leaves' items */
    uint32_t root;
    bool avx2;
    col_vec origin; /* bounds are held relative to it, where floats are finest */
} tree;

typedef struct tree_item {
    float_box box;
    uint32_t id;
} tree_item;

/*
 * Builds over one or more items, and reorders them. Each leaf is a run of at most `leaf_items`
 * of them, a power of two: see tree_leaf_first and tree_leaf_count. The caller sets `origin`.
 */
col_status tree_build(tree *built, tree_item *items, size_t count, uint32_t leaf_items,
                      col_work *work);
void tree_free(tree *unwanted);

static inline tree tree_empty(col_vec origin) {
    return (tree){.node_step = sizeof(tree_node),
                  .first_with_items = TREE_NONE,
                  .avx2 = cpu_has_avx2(),
                  .origin = origin};
}

static inline const tree_node *tree_node_at(const tree *within, uint32_t number) {
    return (const tree_node *)((const char *)within->nodes + (size_t)number * within->node_step);
}

static inline bool tree_child_is_leaf(uint32_t child) {
    return (child & TREE_LEAF) && child != TREE_NONE;
}

static inline uint32_t tree_leaf(size_t first, uint32_t count) {
    return TREE_LEAF | (uint32_t)first << TREE_LEAF_COUNT_BITS | (count - 1);
}

static inline uint32_t tree_leaf_first(uint32_t leaf) {
    return (leaf & ~TREE_LEAF) >> TREE_LEAF_COUNT_BITS;
}

static inline uint32_t tree_leaf_count(uint32_t leaf) {
    return (leaf & (TREE_MAX_LEAF_ITEMS - 1)) + 1;
}

static inline float_box tree_slot_box(const tree_node *node, int slot) {
    return (float_box){{node->rows[0][slot], node->rows[1][slot], node->rows[2][slot], 0},
                       {node->rows[3][slot], node->rows[4][slot], node->rows[5][slot], 0}};
}

/* Of four slots, from `first` on. */
static inline four_floats tree_row_lanes(const tree_node *node, int row, int first) {
    four_floats lanes;
    memcpy(&lanes, &node->rows[row][first], sizeof lanes);
    return lanes;
}

static inline void tree_slot_set_box(tree_node *node, int slot, const float_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        node->rows[axis][slot] = box->min[axis];
        node->rows[axis + 3][slot] = box->max[axis];
    }
}

void tree_node_clear(tree_node *node);
float_box tree_node_box(const tree_node *node);

#endif
