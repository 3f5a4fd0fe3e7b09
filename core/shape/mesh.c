/* Making and describing meshes. */
#include "core/shape/mesh.h"

#include "core/base/work.h"
#include "core/shape/shape.h"

#include <stdlib.h>

/* For measuring and packing it. The tree counts its own work. */
enum { WORK_PER_TRIANGLE = 4 };

static bool indices_are_valid(const uint32_t *indices, size_t triangle_count, size_t vertex_count) {
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] >= vertex_count) {
            return false;
        }
    }
    return triangle_count > 0;
}

static bounds triangle_bounds(const col_vec *vertices, const uint32_t *corners) {
    return bounds_of_triangle(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
}

static col_status plant_tree(col_mesh *mesh, const col_vec *vertices, const uint32_t *indices,
                             col_work *work) {
    tree_item *items = malloc(mesh->triangle_count * sizeof *items);
    if (!items) {
        return COL_NO_MEMORY;
    }
    mesh->box = bounds_empty();
    mesh->tree.origin = vertices[indices[0]];
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        bounds box = triangle_bounds(vertices, &indices[3 * i]);
        mesh->box = bounds_union(mesh->box, box);
        items[i] = (tree_item){float_box_around(&box, mesh->tree.origin), (uint32_t)i};
    }
    mesh->magnitude = bounds_magnitude(&mesh->box);
    col_status status =
        tree_build(&mesh->tree, items, mesh->triangle_count, TREE_MAX_LEAF_ITEMS, work);
    if (status != COL_OK) {
        free(items);
        return status;
    }
    return mesh_pack(mesh, items, vertices, indices);
}

col_status col_mesh_create(const col_vec *vertices, size_t vertex_count, const uint32_t *indices,
                           size_t triangle_count, col_work *work, col_shape *shape) {
    if (vertex_count == 0 || !points_are_valid(vertices, vertex_count, 3) ||
        !indices_are_valid(indices, triangle_count, vertex_count)) {
        return COL_INVALID;
    }
    if (!work_spend(work, (int64_t)(WORK_PER_TRIANGLE * triangle_count + vertex_count))) {
        return COL_TOO_COMPLEX;
    }
    col_mesh *mesh = calloc(1, sizeof *mesh);
    if (!mesh) {
        return COL_NO_MEMORY;
    }
    atomic_init(&mesh->holders, 1);
    mesh->vertex_count = vertex_count;
    mesh->triangle_count = triangle_count;
    col_status status = plant_tree(mesh, vertices, indices, work);
    if (status != COL_OK) {
        mesh_destroy(mesh);
        return status;
    }
    *shape = shape_blank(COL_MESH, 3);
    shape->as.mesh = mesh;
    return COL_OK;
}

void mesh_destroy(col_mesh *mesh) {
    tree_free(&mesh->tree);
    free(mesh->vertex_numbers);
    free(mesh->unused_vertices);
    free(mesh);
}

col_mesh_info col_mesh_describe(const col_mesh *mesh) {
    return (col_mesh_info){
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .min = mesh->box.min,
        .max = mesh->box.max,
        .bytes = mesh->bytes,
    };
}

/* Returns the rest of `numbers`, after those of the blocks under the node. */
static const uint32_t *unpack(const col_mesh *mesh, const tree_node *node, const uint32_t *numbers,
                              col_vec *vertices, uint32_t *indices) {
    size_t copies = 0;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        uint32_t child = node->children[slot];
        for (uint32_t i = 0; tree_child_is_leaf(child) && i < 3 * tree_leaf_count(child); i++) {
            const mesh_triangle *triangle = mesh_leaf(mesh, child) + i / 3;
            size_t copy = triangle->corners[i % 3];
            indices[3 * (size_t)triangle->number + i % 3] = numbers[copy];
            vertices[numbers[copy]] = mesh_block_vertices(triangle)[copy];
            copies += copy == copies;
        }
    }
    numbers += copies;
    for (int slot = 0; slot < TREE_WIDTH; slot++) {
        if (!(node->children[slot] & TREE_LEAF)) {
            const tree_node *below = tree_node_at(&mesh->tree, node->children[slot]);
            numbers = unpack(mesh, below, numbers, vertices, indices);
        }
    }
    return numbers;
}

void col_mesh_geometry(const col_mesh *mesh, col_vec *vertices, uint32_t *indices) {
    const tree_node *root = tree_node_at(&mesh->tree, mesh->tree.root);
    const uint32_t *numbers = unpack(mesh, root, mesh->vertex_numbers, vertices, indices);
    for (size_t i = 0; i < mesh->unused_count; i++) {
        vertices[numbers[i]] = mesh->unused_vertices[i];
    }
}
