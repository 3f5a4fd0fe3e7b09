/*
 * A tree whose leaves come, go and move. Each change keeps it correct at once, and the work of
 * keeping it tight is always in proportion to the changes. While they touch much of the tree, it is
 * refitted or rebuilt whole by movable_tidy. Otherwise a leaf that strays is inserted anew, and
 * every so often the nodes round a change are regrouped.
 */
#ifndef CORE_TREE_MOVABLE_H
#define CORE_TREE_MOVABLE_H

#include "core/base/prefetch.h"
#include "core/tree/tree.h"

typedef struct movable_leaf {
    void *owner;
    uint32_t place; /* node * TREE_WIDTH + slot */
} movable_leaf;

/* What is known of a node that no walk needs. */
typedef struct movable_node {
    uint32_t place;     /* in its parent; TREE_NONE for the root */
    float grouped_cost; /* of its bounds, when its children were chosen */
    int height;         /* 1 if it has only leaves */
} movable_node;

/* Start from zero. A walk of `tree` gives handles, which index `leaves`. */
typedef struct movable_tree {
    tree tree;
    movable_node *notes; /* for each node */
    size_t note_capacity;
    movable_leaf *leaves;
    size_t count, leaf_capacity;

    size_t changes;      /* since the last movable_tidy */
    bool was_busy;       /* the changes before that touched much of it */
    size_t moves;        /* since it was last refitted whole */
    size_t widenings;    /* the same */
    size_t replacements; /* insertions and removals since it was built */
    size_t hasty;        /* the same: leaves that were attached with no search */
    size_t refits;       /* the same */
    double built_cost;
    uint32_t wear; /* since a part was last regrouped */
    uint32_t regroupings;
} movable_tree;

/* What a leaf usually costs, with its share of the nodes and of room to grow. */
enum { MOVABLE_BYTES_PER_LEAF = 144 };

/* Each of these changes may reshape the tree, so no walk may be under way. */

/* TREE_NONE if memory ran out. The others cannot fail. */
uint32_t movable_insert(movable_tree *moving, const bounds *box, void *owner);
/* The last leaf takes over the handle. Returns that leaf's owner, unless it is the one removed. */
void *movable_remove(movable_tree *moving, uint32_t handle);
void movable_move(movable_tree *moving, uint32_t handle, const bounds *box);
/* Widens a leaf so that it also holds `box`. */
void movable_widen(movable_tree *moving, uint32_t handle, const bounds *box);

/* For a leaf that is soon to move. */
static inline void movable_prefetch(const movable_tree *moving, uint32_t handle) {
    uint32_t number = moving->leaves[handle].place / TREE_WIDTH;
    prefetch(&moving->tree.nodes[number], sizeof(tree_node));
    prefetch(&moving->notes[number], 1);
}

/* The node above that one, once the first has had time to arrive. */
static inline void movable_prefetch_above(const movable_tree *moving, uint32_t handle) {
    uint32_t above = moving->notes[moving->leaves[handle].place / TREE_WIDTH].place;
    if (above != TREE_NONE) {
        prefetch(&moving->tree.nodes[above / TREE_WIDTH], sizeof(tree_node));
        prefetch(&moving->notes[above / TREE_WIDTH], 1);
    }
}

static inline int movable_height(const movable_tree *moving) {
    return moving->tree.node_count > 0 ? moving->notes[moving->tree.root].height : 0;
}

/* Whether work on the whole tree would be slight, or in proportion to its latest changes. */
static inline bool movable_is_busy(const movable_tree *moving) {
    const size_t few_leaves = 1024;
    const size_t leaves_per_change = 4;
    return moving->count <= few_leaves + leaves_per_change * moving->changes;
}

/* Ends a batch of changes, and tightens or rebuilds a busy tree if that pays. It cannot fail. */
void movable_tidy(movable_tree *moving);
/* Builds it afresh. If memory runs out, it stays as it is. */
void movable_rebuild(movable_tree *moving);
void movable_free(movable_tree *moving);

#endif
