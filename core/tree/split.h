/* Cuts a run of a tree's items in two. */
#ifndef CORE_TREE_SPLIT_H
#define CORE_TREE_SPLIT_H

#include "core/tree/tree.h"

/* Reorders two or more items, and returns the count of the lower part. Neither part is empty. */
uint32_t split_by_heuristic(tree_item *items, uint32_t count, uint32_t leaf_items);

#endif
