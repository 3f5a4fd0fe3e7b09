/* Making, walking and describing meshes. */
#include "core/shape/mesh.h"

#include "core/base/pages.h"
#include "core/base/work.h"

#include <stdlib.h>

/* For measuring and packing it. The tree counts its own work. */
enum { WORK_PER_TRIANGLE = 4 };

/* A mask, since a branch for each triangle would be a coin toss to the CPU. */
static unsigned triangles_within(const mesh_triangle *triangles, uint32_t count, bounds reach) {
    unsigned mask = 0;
    for (uint32_t i = 0; i < TREE_MAX_LEAF_ITEMS; i++) {
        const mesh_triangle *triangle = &triangles[i < count ? i : 0];
        bounds box = bounds_of_triangle(mesh_corner(triangle, 0), mesh_corner(triangle, 1),
                                        mesh_corner(triangle, 2));
        mask |= (unsigned)bounds_meet(&box, &reach) << i;
    }
    return mask & ((1U << count) - 1);
}

static void visit_triangles(const composite *whole, uint32_t leaf, piece_walk *walk) {
    const mesh_triangle *triangles = mesh_leaf((const col_mesh *)whole, leaf);
    unsigned near = triangles_within(triangles, tree_leaf_count(leaf), piece_walk_reach(walk));
    for (; near && !walk->finished; near &= near - 1) {
        const mesh_triangle *triangle = &triangles[__builtin_ctz(near)];
        piece_walk_visit_triangle(walk, triangle->number, mesh_corner(triangle, 0),
                                  mesh_corner(triangle, 1), mesh_corner(triangle, 2));
    }
    walk->steps++;
}

static void walk_mesh(const composite *whole, piece_walk *walk) {
    piece_walk_tree(walk, whole, &((const col_mesh *)whole)->tree, visit_triangles);
}

static void destroy_mesh(composite *whole) {
    col_mesh *mesh = (col_mesh *)whole;
    if (mesh->release_data) {
        mesh->release_data(mesh->label->mesh_data);
    }
    free(mesh->label);
    tree_free(&mesh->tree);
    free(mesh->vertex_numbers);
    free(mesh->unused_vertices);
    free(mesh);
}

static const composite_kind MESH = {
    .type = COL_MESH, .is_surface = true, .walk = walk_mesh, .destroy = destroy_mesh};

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

static col_status build_tree(col_mesh *mesh, const col_vec *vertices, const uint32_t *indices,
                             col_work *work) {
    tree_item *items = pages_allocate(_Alignof(tree_item), mesh->triangle_count * sizeof *items);
    if (!items) {
        return COL_NO_MEMORY;
    }
    mesh->tree.origin = vertices[indices[0]];
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        bounds box = triangle_bounds(vertices, &indices[3 * i]);
        mesh->whole.box = bounds_union(mesh->whole.box, box);
        items[i] = (tree_item){float_box_around(&box, mesh->tree.origin), (uint32_t)i};
    }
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
    composite_begin(&mesh->whole, &MESH, 3);
    mesh->vertex_count = vertex_count;
    mesh->triangle_count = triangle_count;
    return composite_finish(&mesh->whole, build_tree(mesh, vertices, indices, work), shape);
}

void col_mesh_mark_shared(col_mesh *mesh) {
    mesh->whole.is_shared = true;
}

col_status col_mesh_set_data(col_mesh *mesh, void *data, void (*release)(void *data)) {
    if (mesh->label) {
        return COL_CONFLICT;
    }
    mesh->label = part_label_create("", data);
    mesh->release_data = mesh->label ? release : NULL;
    return mesh->label ? COL_OK : COL_NO_MEMORY;
}

col_mesh_info col_mesh_describe(const col_mesh *mesh) {
    return (col_mesh_info){
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .min = mesh->whole.box.min,
        .max = mesh->whole.box.max,
        .bytes = mesh->whole.bytes,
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
