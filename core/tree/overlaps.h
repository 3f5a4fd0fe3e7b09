/* The pairs of leaves whose bounds meet, within one tree or between two with the same origin. */
#ifndef CORE_TREE_OVERLAPS_H
#define CORE_TREE_OVERLAPS_H

#include "core/tree/tree.h"

/* It begins a larger struct of the caller's, to which `visit` casts it back. */
typedef struct overlap_search {
    const tree *first, *second;
    /* Gets each pair once. False ends the search. */
    bool (*visit)(struct overlap_search *search, uint32_t first_leaf, uint32_t second_leaf);
    int64_t steps; /* nodes tested; the caller may count them off */
    bool finished;
} overlap_search;

void tree_find_overlaps(overlap_search *search);

#endif
