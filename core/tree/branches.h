/* The nodes of a movable tree, and the links between them. They lie side by side with no gaps. */
#ifndef CORE_TREE_BRANCHES_H
#define CORE_TREE_BRANCHES_H

#include "core/tree/movable.h"

/* What a slot holds: a leaf or a node, with its bounds. */
typedef struct branch {
    float_box box;
    uint32_t child;
} branch;

static inline tree_node *node_of_place(const movable_tree *moving, uint32_t place) {
    return &moving->tree.nodes[place / TREE_WIDTH];
}

/* The place of the node that holds `place`. */
static inline uint32_t place_above(const movable_tree *moving, uint32_t place) {
    return moving->notes[place / TREE_WIDTH].place;
}

static inline float_box box_at(const movable_tree *moving, uint32_t place) {
    return tree_slot_box(node_of_place(moving, place), (int)(place % TREE_WIDTH));
}

static inline void set_box_at(movable_tree *moving, uint32_t place, const float_box *box) {
    tree_slot_set_box(node_of_place(moving, place), (int)(place % TREE_WIDTH), box);
}

/* Returns their count. */
int list_branches(const tree_node *node, branch branches[TREE_WIDTH]);
void put_branch(movable_tree *moving, uint32_t place, const branch *item);
/* Gives a node these children and no others. Returns the branch that leads to it. */
branch fill_node(movable_tree *moving, uint32_t number, const branch *items, int count);

/* Works out a node's bounds and height anew, and those above it for as far as they change. */
void tighten_upward(movable_tree *moving, uint32_t number);

bool reserve_nodes(movable_tree *moving, size_t count);
/* There must be room. It is empty, and has no parent. */
uint32_t new_node(movable_tree *moving);
/* For a node that nothing leads to any more. The last node takes its number. */
void drop_node(movable_tree *moving, uint32_t number);

#endif
