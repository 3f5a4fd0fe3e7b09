/* A triangle mesh under its tree. */
#ifndef CORE_SHAPE_MESH_H
#define CORE_SHAPE_MESH_H

#include "core/tree/tree.h"

#include <stdatomic.h>

typedef struct mesh_triangle {
    uint32_t corners[3];
    uint32_t number; /* as it was given */
} mesh_triangle;

struct col_mesh {
    atomic_size_t holders;
    tree tree;
    mesh_triangle *triangles; /* in the order of the tree's leaves */
    size_t triangle_count;
    col_vec *vertices;
    size_t vertex_count;
    bounds box;
    double widest_triangle; /* no edge is longer, even summed over the axes */
};

void mesh_destroy(col_mesh *mesh);

#endif
