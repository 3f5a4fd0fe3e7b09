/* Making and describing meshes. */
#include "core/shape/mesh.h"

#include "core/shape/shape.h"

#include <stdlib.h>
#include <string.h>

static bool indices_are_valid(const uint32_t *indices, size_t triangle_count, size_t vertex_count) {
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        if (indices[i] >= vertex_count) {
            return false;
        }
    }
    return triangle_count > 0;
}

static bounds triangle_bounds(const col_vec *vertices, const uint32_t *corners) {
    bounds box = {vertices[corners[0]], vertices[corners[0]]};
    return bounds_with(bounds_with(box, vertices[corners[1]]), vertices[corners[2]]);
}

static col_status point_nodes_at_triangles(col_mesh *mesh) {
    tree *planted = &mesh->tree;
    planted->leaf_data = malloc(planted->node_count * sizeof(char *));
    if (!planted->leaf_data) {
        return COL_NO_MEMORY;
    }
    for (size_t number = 0; number < planted->node_count; number++) {
        uint32_t least = TREE_NONE;
        for (int slot = 0; slot < TREE_WIDTH; slot++) {
            uint32_t child = planted->nodes[number].children[slot];
            least = (child & TREE_LEAF) && child < least ? child : least;
        }
        size_t first = least == TREE_NONE ? 0 : tree_leaf_first(least & ~TREE_LEAF);
        planted->leaf_data[number] = (const char *)&mesh->triangles[first];
    }
    return COL_OK;
}

static col_status plant_tree(col_mesh *mesh, const uint32_t *indices, col_work *work) {
    tree_item *items = malloc(mesh->triangle_count * sizeof *items);
    if (!items) {
        return COL_NO_MEMORY;
    }
    mesh->box = bounds_empty();
    mesh->tree.origin = mesh->vertices[indices[0]];
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        bounds box = triangle_bounds(mesh->vertices, &indices[3 * i]);
        mesh->box = bounds_union(mesh->box, box);
        mesh->widest_triangle =
            greater(mesh->widest_triangle, vec_length_bound(vec_sub(box.max, box.min)));
        items[i] = (tree_item){float_box_around(&box, mesh->tree.origin), (uint32_t)i};
    }
    col_status status =
        tree_build(&mesh->tree, items, mesh->triangle_count, TREE_MAX_LEAF_ITEMS, work);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &indices[3 * (size_t)items[i].id];
        mesh->triangles[i] = (mesh_triangle){{corners[0], corners[1], corners[2]}, items[i].id};
    }
    free(items);
    return status == COL_OK ? point_nodes_at_triangles(mesh) : status;
}

static col_mesh *mesh_allocate(const col_vec *vertices, size_t vertex_count,
                               size_t triangle_count) {
    col_mesh *mesh = calloc(1, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    atomic_init(&mesh->holders, 1);
    mesh->vertex_count = vertex_count;
    mesh->triangle_count = triangle_count;
    mesh->vertices = malloc(vertex_count * sizeof *vertices);
    mesh->triangles = malloc(triangle_count * sizeof *mesh->triangles);
    if (!mesh->vertices || !mesh->triangles) {
        mesh_destroy(mesh);
        return NULL;
    }
    memcpy(mesh->vertices, vertices, vertex_count * sizeof *vertices);
    return mesh;
}

col_status col_mesh_create(const col_vec *vertices, size_t vertex_count, const uint32_t *indices,
                           size_t triangle_count, col_work *work, col_shape *shape) {
    if (vertex_count == 0 || !points_are_valid(vertices, vertex_count, 3) ||
        !indices_are_valid(indices, triangle_count, vertex_count)) {
        return COL_INVALID;
    }
    col_mesh *mesh = mesh_allocate(vertices, vertex_count, triangle_count);
    if (!mesh) {
        return COL_NO_MEMORY;
    }
    col_status status = plant_tree(mesh, indices, work);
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
    free(mesh->triangles);
    free(mesh->vertices);
    free(mesh);
}

col_mesh_info col_mesh_describe(const col_mesh *mesh) {
    return (col_mesh_info){
        .vertices = mesh->vertices,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .min = mesh->box.min,
        .max = mesh->box.max,
        .bytes = sizeof *mesh + mesh->tree.node_capacity * (sizeof(tree_node) + sizeof(char *)) +
                 mesh->vertex_count * sizeof(col_vec) +
                 mesh->triangle_count * sizeof(mesh_triangle),
    };
}

void col_mesh_indices(const col_mesh *mesh, uint32_t *indices) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const mesh_triangle *triangle = &mesh->triangles[i];
        memcpy(&indices[3 * (size_t)triangle->number], triangle->corners, sizeof triangle->corners);
    }
}
