/* Named shapes under a tree. */
#ifndef CORE_SHAPE_COMPOUND_H
#define CORE_SHAPE_COMPOUND_H

#include "core/tree/tree.h"

#include <stdatomic.h>

typedef struct compound_part {
    col_shape shape;
    char *name;      /* or NULL */
    uint32_t number; /* as it was given */
} compound_part;

struct col_compound {
    atomic_size_t holders;
    int dimensions;
    tree tree;
    bounds box;
    size_t bytes; /* with its parts, but for shared meshes */
    size_t count;
    compound_part parts[]; /* in the order of the tree's leaves, one to each */
};

void compound_destroy(col_compound *compound);

#endif
