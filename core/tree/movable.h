/*
 * A tree whose leaves come, go and move. Each change keeps it correct at once and cheaply, at some
 * cost in tightness that movable_tidy wins back in proportion to the changes made.
 */
#ifndef CORE_TREE_MOVABLE_H
#define CORE_TREE_MOVABLE_H

#include "core/base/prefetch.h"
#include "core/tree/tree.h"

typedef struct movable_leaf {
    void *owner;    /* NULL if the handle is free */
    uint32_t place; /* node * TREE_WIDTH + slot; for a free handle, the next free one */
} movable_leaf;

/* Start from zero. A walk of `tree` gives handles, which index `leaves` and never change. */
typedef struct movable_tree {
    tree tree;
    uint32_t *parents; /* each node's place in its parent */
    size_t parent_capacity;
    movable_leaf *leaves;
    size_t handle_count, handle_capacity;
    uint32_t free_handle;
    size_t count;
    int height;
    size_t moves;        /* since it was last made tight */
    size_t replacements; /* insertions and removals since it was built */
    size_t refits;       /* the same */
    double built_cost;
} movable_tree;

/* What a leaf usually costs, with its share of the nodes and of room to grow. */
enum { MOVABLE_BYTES_PER_LEAF = 112 };

/* TREE_NONE if memory ran out. */
uint32_t movable_insert(movable_tree *moving, const bounds *box, void *owner);
void movable_remove(movable_tree *moving, uint32_t handle);
void movable_move(movable_tree *moving, uint32_t handle, const bounds *box);
/* Widens a leaf so that it also holds `box`. */
void movable_widen(movable_tree *moving, uint32_t handle, const bounds *box);

/* For a leaf that is soon to move. */
static inline void movable_prefetch(const movable_tree *moving, uint32_t handle) {
    prefetch(&moving->tree.nodes[moving->leaves[handle].place / TREE_WIDTH], sizeof(tree_node));
}

/* Tightens or rebuilds the tree, if enough has changed. It cannot fail. */
void movable_tidy(movable_tree *moving);
/* Builds it afresh. If memory runs out, it stays as it is. */
void movable_rebuild(movable_tree *moving);
void movable_free(movable_tree *moving);

#endif
