/* Cuts a run of a tree's items in two. */
#ifndef CORE_TREE_SPLIT_H
#define CORE_TREE_SPLIT_H

#include "core/tree/tree.h"

typedef struct run {
    uint32_t first, count;
    float_box box;
} run;

run run_of(const tree_item *items, uint32_t first, uint32_t count);

/* Reorders the run's items. Without the heuristic it halves them as they lie. */
void split_run(tree_item *items, run whole, uint32_t leaf_items, bool by_heuristic, run parts[2]);

#endif
