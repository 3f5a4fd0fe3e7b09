/*
 * Turns a mesh's primitives into triangles. Primitives often share one large array of positions,
 * so a vertex is added only when a triangle first uses it.
 */
#include "api/import/gltf/deform.h"

enum { WORK_PER_PRIMITIVE = 15 };

enum { MODE_POINTS = 0, MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

typedef struct primitive {
    gltf_vertices vertices;
    gltf_accessor indices;
    bool indexed;
    bool mirrored;
    size_t mode;
    size_t corner_count;
    size_t first_vertex;
} primitive;

/*
 * A position's slot holds its vertex's number plus one. Numbers only rise, so what an earlier
 * primitive left there is too low to mistake, and the slots never need clearing.
 */
static bool reserve_slots(gltf_model *model, size_t count) {
    return count <= model->vertex_slots.size / sizeof(uint32_t) ||
           (mesh_spend(model->builder, count / 32) &&
            mesh_block_zero(model->builder, &model->vertex_slots, count, sizeof(uint32_t)));
}

static bool vertex_at_corner(gltf_model *model, const primitive *source, size_t corner,
                             uint32_t *vertex) {
    double position = (double)corner;
    if (source->indexed) {
        gltf_accessor_read(&source->indices, corner, &position);
    }
    size_t count = source->vertices.positions.elements.count;
    if (!gltf_is_index(position, count)) {
        return mesh_fail(model->builder, MESH_FILE_INVALID,
                         "A primitive uses vertex %.10g, but has only %zu." GLTF_DAMAGED, position,
                         count);
    }
    uint32_t *slot = (uint32_t *)model->vertex_slots.data + (size_t)position;
    if (*slot <= source->first_vertex) {
        col_vec point = {0};
        if (!gltf_vertices_read(model, &source->vertices, (size_t)position, &point) ||
            !mesh_add_vertex(model->builder, point)) {
            return false;
        }
        *slot = (uint32_t)model->builder->file->vertex_count;
    }
    *vertex = *slot - 1;
    return true;
}

/* Which of the primitive's corners is corner 0, 1 or 2 of a triangle. */
static size_t corner_of(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_STRIP) {
        bool reversed = triangle % 2 == 1 && corner > 0;
        return triangle + (reversed ? 3 - corner : corner);
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return 3 * triangle + corner;
}

static bool add_triangle(gltf_model *model, const primitive *source, size_t triangle) {
    uint32_t corners[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        if (!vertex_at_corner(model, source, corner_of(source->mode, triangle, i), &corners[i])) {
            return false;
        }
    }
    /* A mirror image has its corners in the other order. */
    return source->mirrored ? mesh_add_triangle(model->builder, corners[0], corners[2], corners[1])
                            : mesh_add_triangle(model->builder, corners[0], corners[1], corners[2]);
}

static bool add_triangles(gltf_model *model, const primitive *source) {
    size_t corners = source->corner_count;
    size_t count = source->mode == MODE_TRIANGLES || corners < 3 ? corners / 3 : corners - 2;
    if (source->mode == MODE_TRIANGLES || corners < 3) {
        mesh_skip(model->builder, "leftover corners", "They make no whole triangle.", corners % 3);
    }
    bool added = mesh_allows_triangles(model->builder, count) &&
                 reserve_slots(model, source->vertices.positions.elements.count);
    for (size_t i = 0; added && i < count; i++) {
        added = add_triangle(model, source, i);
    }
    return added;
}

/* Draco keeps a list of triangles, even where the primitive was a strip. */
static bool open_indices(gltf_model *model, const mesh_place *place, primitive *source) {
    if (source->vertices.draco != NULL) {
        source->indices = gltf_draco_indices(source->vertices.draco);
        source->indexed = true;
        source->mode = MODE_TRIANGLES;
        return true;
    }
    source->indexed = mesh_place_member(place, "indices").value != NULL;
    return !source->indexed ||
           gltf_accessor_open(model, place, "indices", GLTF_SCALAR, &source->indices);
}

/* A skin ignores its own node. Whatever mirrors a whole character mirrors its first joint too. */
static bool is_mirrored(const gltf_model *model, const gltf_placement *placement,
                        const gltf_vertices *vertices) {
    return gltf_mirrors(vertices->influence_count > 0 ? model->joints.data : &placement->transform);
}

static bool read_surface(gltf_model *model, const gltf_placement *placement,
                         const mesh_place *place, size_t mode) {
    primitive source = {.mode = mode, .first_vertex = model->builder->file->vertex_count};
    if (!gltf_vertices_open(model, placement, place, &source.vertices) ||
        !open_indices(model, place, &source)) {
        return false;
    }
    source.mirrored = is_mirrored(model, placement, &source.vertices);
    source.corner_count =
        source.indexed ? source.indices.elements.count : source.vertices.positions.elements.count;
    return add_triangles(model, &source) || mesh_place_blame(model->builder, place);
}

static bool read_primitive(gltf_model *model, const gltf_placement *placement,
                           const mesh_place *place) {
    size_t mode = MODE_TRIANGLES;
    if (!gltf_optional_whole(model, place, "mode", &mode)) {
        return false;
    }
    if (mode > MODE_FAN) {
        return mesh_place_fail(model->builder, place, "%zu is no primitive mode." GLTF_DAMAGED,
                               mode);
    }
    if (mode < MODE_TRIANGLES) {
        mesh_skip(model->builder, mode == MODE_POINTS ? "points" : "lines", "They have no surface.",
                  1);
        return true;
    }
    mesh_place attributes = mesh_place_member(place, "attributes");
    if (mesh_place_member(&attributes, "POSITION").value == NULL) {
        mesh_skip(model->builder, "primitives without positions", "They have no surface.", 1);
        return true;
    }
    return read_surface(model, placement, place, mode);
}

bool gltf_place_mesh(gltf_model *model, const gltf_placement *placement) {
    mesh_place primitives = mesh_place_member(placement->mesh, "primitives");
    for (size_t i = 0; i < mesh_place_length(&primitives); i++) {
        mesh_place place = mesh_place_item(&primitives, i);
        if (!mesh_spend(model->builder, WORK_PER_PRIMITIVE) || !gltf_use_material(model, &place) ||
            !read_primitive(model, placement, &place)) {
            const char *name = json_string_value(json_object_get(placement->node->value, "name"));
            return name != NULL && mesh_fail_inside(model->builder, "node", name);
        }
    }
    return true;
}
