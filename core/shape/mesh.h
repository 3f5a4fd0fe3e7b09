/*
 * A triangle mesh under its tree. Each node that has leaves begins a block: the node, the triangles
 * of its leaves, and a copy of each of their vertices. A query that reaches the node can then fetch
 * all three at once, where waiting for one after the other would take most of its time.
 */
#ifndef CORE_SHAPE_MESH_H
#define CORE_SHAPE_MESH_H

#include "core/shape/composite.h"
#include "core/shape/part_label.h"

typedef struct mesh_triangle {
    uint32_t number;     /* as it was given */
    uint8_t corners[3];  /* among the vertices of its block */
    uint8_t to_vertices; /* they begin this many triangles on */
} mesh_triangle;

struct col_mesh {
    composite whole;
    tree tree;
    size_t triangle_count, vertex_count;
    part_label *label; /* with no name; NULL unless the caller has given the mesh data */
    void (*release_data)(void *data);
    /* Only to give the mesh back as it came. */
    uint32_t *vertex_numbers; /* of each copy, in the order of the blocks; then of the unused */
    col_vec *unused_vertices;
    size_t unused_count;
};

/* Whether the fast paths for meshes serve it: they know of no scale. */
static inline bool shape_is_plain_mesh(const col_shape *shape) {
    return shape->type == COL_MESH && !composite_is_scaled(shape);
}

/* col_piece's `part` for a shape that is no named part of a compound. */
static inline const char *unnamed_part_of(const col_shape *shape) {
    return shape->type == COL_MESH ? part_label_name(shape->as.mesh->label) : NULL;
}

/* `place` is a leaf's first, or one of those that follow it. */
static inline const mesh_triangle *mesh_triangle_at(const col_mesh *mesh, uint32_t place) {
    return (const mesh_triangle *)mesh->tree.nodes + place;
}

/* The first of a leaf's triangles. */
static inline const mesh_triangle *mesh_leaf(const col_mesh *mesh, uint32_t leaf) {
    return mesh_triangle_at(mesh, tree_leaf_first(leaf));
}

static inline const col_vec *mesh_block_vertices(const mesh_triangle *triangle) {
    return (const col_vec *)(triangle + triangle->to_vertices);
}

static inline col_vec mesh_corner(const mesh_triangle *triangle, int corner) {
    return mesh_block_vertices(triangle)[triangle->corners[corner]];
}

/*
 * Turns a tree that was built over `items`, whose ids number the triangles, into blocks. It frees
 * the items, and does so before the blocks take their memory.
 */
col_status mesh_pack(col_mesh *mesh, tree_item *items, const col_vec *vertices,
                     const uint32_t *indices);

#endif
