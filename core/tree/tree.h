/*
 * The wide bounding tree that meshes, compounds and worlds share. Its bounds are floats, rounded
 * outward: it only culls, so no answer depends on them.
 */
#ifndef CORE_TREE_TREE_H
#define CORE_TREE_TREE_H

#include "core/base/cpu.h"
#include "core/math/bounds.h"

enum {
    TREE_WIDTH = 8,
    TREE_MAX_HEIGHT = 48,
    TREE_LEAF_COUNT_BITS = 2,
    TREE_MAX_LEAF_ITEMS = 1 << TREE_LEAF_COUNT_BITS,
    TREE_MAX_ITEMS = 1 << 28
};

/* A child is the number of a node, or a leaf's value with this bit set. */
#define TREE_LEAF 0x80000000U
#define TREE_NONE UINT32_MAX

/* Four lanes, so that the compiler can use vector instructions; the last is spare. */
typedef struct float_box {
    float min[4], max[4];
} float_box;

typedef struct tree_node {
    float rows[6][TREE_WIDTH]; /* least x, y, z, then greatest; inside out in an unused slot */
    uint32_t children[TREE_WIDTH];
} tree_node;

typedef struct tree {
    tree_node *nodes;
    size_t node_count, node_capacity;
    const char **leaf_data; /* or NULL: for each node, where its leaves' items begin in memory */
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
 * of them: see tree_leaf_first and tree_leaf_count. The caller sets `origin`.
 */
col_status tree_build(tree *built, tree_item *items, size_t count, uint32_t leaf_items,
                      col_work *work);
void tree_free(tree *unwanted);

static inline uint32_t tree_leaf_first(uint32_t leaf) {
    return leaf >> TREE_LEAF_COUNT_BITS;
}

static inline uint32_t tree_leaf_count(uint32_t leaf) {
    return (leaf & (TREE_MAX_LEAF_ITEMS - 1)) + 1;
}

/* The margins are wider than a float's rounding, so the conversion cannot cross `value`. */
static inline float float_below(double value) {
    return (float)(value - (fabs(value) * 0x1p-23 + 0x1p-100));
}

static inline float float_above(double value) {
    return (float)(value + (fabs(value) * 0x1p-23 + 0x1p-100));
}

static inline float float_lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float float_greater(float a, float b) {
    return a > b ? a : b;
}

static inline float_box float_box_around(const bounds *box, col_vec origin) {
    col_vec min = vec_sub(box->min, origin);
    col_vec max = vec_sub(box->max, origin);
    return (float_box){{float_below(min.x), float_below(min.y), float_below(min.z), 0},
                       {float_above(max.x), float_above(max.y), float_above(max.z), 0}};
}

static inline float_box float_box_empty(void) {
    return (float_box){{INFINITY, INFINITY, INFINITY, INFINITY},
                       {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

static inline void float_box_include(float_box *restrict box, const float_box *restrict other) {
    for (int lane = 0; lane < 4; lane++) {
        box->min[lane] = float_lesser(box->min[lane], other->min[lane]);
        box->max[lane] = float_greater(box->max[lane], other->max[lane]);
    }
}

/* Half the surface, plus a little of the girth so that flat and thin boxes still compare. */
static inline double float_box_cost(const float_box *box) {
    double x = box->max[0] - box->min[0];
    double y = box->max[1] - box->min[1];
    double z = box->max[2] - box->min[2];
    return x * y + y * z + z * x + square(x + y + z) / 64;
}

static inline float_box tree_slot_box(const tree_node *node, int slot) {
    return (float_box){{node->rows[0][slot], node->rows[1][slot], node->rows[2][slot], 0},
                       {node->rows[3][slot], node->rows[4][slot], node->rows[5][slot], 0}};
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
