/* Chooses the node of a movable tree that a new leaf is added to. */
#ifndef CORE_TREE_PLACEMENT_H
#define CORE_TREE_PLACEMENT_H

#include "core/tree/tree.h"

/* Follows the child that `box` widens least. Good enough for a tree that will be rebuilt. */
uint32_t node_by_descent(const tree *within, const float_box *box);

/* Also tries other ways down, since nodes that overlap can lead that one astray. */
uint32_t node_by_search(const tree *within, const float_box *box);

#endif
