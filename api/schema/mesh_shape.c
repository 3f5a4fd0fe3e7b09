/* Reads a `mesh` shape: the name of a stored mesh, or its vertices and triangles in place. */
#include "api/schema/geometry.h"
#include "api/schema/scalar.h"
#include "api/schema/shape_types.h"
#include "api/wire/arena.h"

/* For reading it. The core counts the work of building the mesh. */
enum { WORK_PER_TRIPLE = 3 };

typedef struct mesh_arrays {
    col_vec *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t triangle_count;
} mesh_arrays;

static bool read_stored_mesh(field value, shape_rules rules, col_shape *shape) {
    const char *name = "";
    return read_text(value, &name) && value.reader->find_mesh(&value, name, rules.uses, shape);
}

static bool is_flat(field list) {
    const value_node *first = node_item(list.node, 0);
    return !node_is(first, NODE_ARRAY) && !node_is(first, NODE_OBJECT);
}

/* How many triples a nested or flat list holds. */
static bool count_triples(field list, size_t *count) {
    if (!read_array(list, SIZE_MAX, count)) {
        return false;
    }
    if (*count == 0) {
        return refuse(list, "is empty. A mesh needs at least one triangle.");
    }
    if (is_flat(list) && *count % 3 != 0) {
        return refuse(list, "is a flat list of %zu numbers. Give a multiple of three.", *count);
    }
    *count /= is_flat(list) ? 3 : 1;
    return true;
}

static bool read_vertex(field list, size_t index, col_vec *vertex) {
    if (!is_flat(list)) {
        return read_vector(item_at(&list, index), vertex);
    }
    return read_coordinate(item_at(&list, 3 * index), &vertex->x) &&
           read_coordinate(item_at(&list, 3 * index + 1), &vertex->y) &&
           read_coordinate(item_at(&list, 3 * index + 2), &vertex->z);
}

/* Three vertex numbers, from `first` on in `list`. */
static bool read_corners(field list, size_t first, size_t vertex_count, uint32_t *corners) {
    for (size_t i = 0; i < 3; i++) {
        int64_t corner = 0;
        if (!read_whole_number(item_at(&list, first + i), (int64_t)vertex_count - 1, &corner)) {
            return false;
        }
        corners[i] = (uint32_t)corner;
    }
    return true;
}

static bool read_triangle_indices(field list, size_t index, const mesh_arrays *mesh) {
    uint32_t *corners = mesh->indices + 3 * index;
    if (is_flat(list)) {
        return read_corners(list, 3 * index, mesh->vertex_count, corners);
    }
    field triangle = item_at(&list, index);
    if (node_length(triangle.node) != 3) {
        return refuse(triangle, "must be an array of three vertex numbers.");
    }
    return read_corners(triangle, 0, mesh->vertex_count, corners);
}

static bool fill_arrays(field vertices, field triangles, mesh_arrays *mesh) {
    mesh->vertices = arena_array(mesh->vertex_count, sizeof *mesh->vertices);
    mesh->indices = arena_array(mesh->triangle_count, 3 * sizeof *mesh->indices);
    if (!mesh->vertices || !mesh->indices) {
        return budget_out_of_memory(budget_of(vertices));
    }
    bool read = true;
    for (size_t i = 0; read && i < mesh->vertex_count; i++) {
        read = budget_spend(budget_of(vertices), WORK_PER_TRIPLE) &&
               read_vertex(vertices, i, &mesh->vertices[i]);
    }
    for (size_t i = 0; read && i < mesh->triangle_count; i++) {
        read = budget_spend(budget_of(triangles), WORK_PER_TRIPLE) &&
               read_triangle_indices(triangles, i, mesh);
    }
    return read;
}

static bool read_inline_mesh(field vertices, field triangles, col_shape *shape) {
    schema_reader *reader = vertices.reader;
    mesh_arrays mesh = {0};
    if (!unpack_floats(&vertices) || !count_triples(vertices, &mesh.vertex_count) ||
        !count_triples(triangles, &mesh.triangle_count)) {
        return false;
    }
    if (mesh.triangle_count > reader->budget->limits->mesh_triangles) {
        refuse(triangles, "holds %zu triangles, and the limit is %zu. Simplify or split the mesh.",
               mesh.triangle_count, reader->budget->limits->mesh_triangles);
        return recode(reader->budget, PROBLEM_TOO_COMPLEX);
    }
    return fill_arrays(vertices, triangles, &mesh) &&
           check_status(triangles,
                        col_mesh_create(mesh.vertices, mesh.vertex_count, mesh.indices,
                                        mesh.triangle_count, &reader->budget->work, shape)) &&
           reader_own_shape(reader, shape);
}

bool read_mesh_shape(field value, shape_rules rules, col_shape *shape) {
    field name = optional(&value, "mesh");
    field vertices = needed(&value, "vertices");
    field triangles = needed(&value, "triangles");
    if (is_given(name)) {
        return check_not_both(name, vertices) && check_not_both(name, triangles) &&
               read_stored_mesh(name, rules, shape);
    }
    if (!is_given(vertices) && !is_given(triangles)) {
        return refuse(name, "is missing. Name a stored mesh, or give `vertices` and `triangles`.");
    }
    return read_inline_mesh(vertices, triangles, shape);
}
