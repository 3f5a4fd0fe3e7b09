/* Builds a small part of a movable tree afresh. */
#ifndef CORE_TREE_REGROUP_H
#define CORE_TREE_REGROUP_H

#include "core/tree/movable.h"

/* The most leaves and nodes that one regrouping sorts. */
enum { REGROUPED_BRANCHES = 512 };

/*
 * Regroups the branches under a node some way above `place`: usually not far, and now and then as
 * far as the root. If memory runs out, the tree stays as it is.
 */
void regroup_above(movable_tree *moving, uint32_t place);

#endif
