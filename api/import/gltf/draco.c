/* Finds a primitive's Draco data, has it decoded once, and presents the result as accessors. */
#include "api/import/gltf/draco.h"

#define EXTENSION "KHR_draco_mesh_compression"

static bool declared_count(gltf_model *model, const mesh_place *owner, const char *name,
                           size_t *count) {
    mesh_place accessor = {0};
    return gltf_follow_member(model, owner, name, &model->accessors, &accessor) &&
           gltf_whole(model, &accessor, "count", count);
}

/* The accessors say how large the mesh should be, which bounds what its decoder may use. */
static bool count_elements(gltf_model *model, const mesh_place *primitive, size_t *count) {
    mesh_place attributes = mesh_place_member(primitive, "attributes");
    size_t vertices = 0;
    if (!declared_count(model, &attributes, "POSITION", &vertices)) {
        return false;
    }
    size_t corners = vertices;
    if (mesh_place_member(primitive, "indices").value != NULL &&
        !declared_count(model, primitive, "indices", &corners)) {
        return false;
    }
    *count = vertices + corners / 3;
    return mesh_allows_triangles(model->builder, corners / 3);
}

bool gltf_draco_open(gltf_model *model, const mesh_place *primitive, const draco_mesh **mesh) {
    mesh_place extensions = mesh_place_member(primitive, "extensions");
    mesh_place extension = mesh_place_member(&extensions, EXTENSION);
    mesh_place view = {0};
    *mesh = NULL;
    if (extension.value == NULL) {
        return true;
    }
    if (!gltf_follow_member(model, &extension, "bufferView", &model->views, &view)) {
        return false;
    }
    draco_mesh *kept = &((gltf_view *)model->view_states.data)[view.step.index].draco;
    *mesh = kept;
    if (kept->bytes.data != NULL) {
        return true;
    }
    mesh_bytes packed = {0};
    size_t stride = 0;
    size_t element_count = 0;
    return gltf_view_bytes(model, &extension, &packed, &stride) &&
           count_elements(model, primitive, &element_count) &&
           (draco_decode(model->builder, &model->draco, packed, element_count, kept) ||
            mesh_place_blame(model->builder, &extension));
}

gltf_accessor gltf_draco_indices(const draco_mesh *mesh) {
    const draco_attribute *table = mesh->bytes.data;
    return (gltf_accessor){.elements = {.data = (const char *)(table + mesh->reply.attribute_count),
                                        .count = 3 * (size_t)mesh->reply.triangle_count,
                                        .stride = sizeof(uint32_t),
                                        .component = GLTF_UNSIGNED_INT},
                           .shape = GLTF_SCALAR};
}

static bool find_attribute(const draco_mesh *mesh, size_t id, gltf_shape shape, gltf_array *array) {
    const draco_attribute *table = mesh->bytes.data;
    for (size_t i = 0; i < mesh->reply.attribute_count; i++) {
        draco_attribute entry = table[i];
        size_t stride = gltf_component_size(entry.component) * entry.component_count;
        if (entry.id == id && entry.component_count == shape && stride > 0 &&
            entry.offset <= mesh->reply.size &&
            mesh->reply.point_count <= (mesh->reply.size - entry.offset) / stride) {
            *array = (gltf_array){(const char *)mesh->bytes.data + entry.offset,
                                  mesh->reply.point_count, stride, (gltf_component)entry.component};
            return true;
        }
    }
    return false;
}

/* Some exporters declare the count from before compression, so the decoded one is what holds. */
bool gltf_attribute_open(gltf_model *model, const mesh_place *primitive, const draco_mesh *mesh,
                         const char *name, gltf_shape shape, size_t count,
                         gltf_accessor *accessor) {
    mesh_place attributes = mesh_place_member(primitive, "attributes");
    mesh_place extensions = mesh_place_member(primitive, "extensions");
    mesh_place extension = mesh_place_member(&extensions, EXTENSION);
    mesh_place ids = mesh_place_member(&extension, "attributes");
    mesh_place reference = mesh_place_member(&ids, name);
    bool is_position = strcmp(name, "POSITION") == 0;
    if (mesh == NULL || (reference.value == NULL && !is_position)) {
        return gltf_accessor_open_for(model, &attributes, name, shape, count, accessor);
    }
    mesh_place declared = {0};
    size_t id = 0;
    if (!gltf_follow_member(model, &attributes, name, &model->accessors, &declared) ||
        !mesh_place_whole(model->builder, &reference, &id) ||
        !mesh_spend(model->builder, mesh->reply.attribute_count)) {
        return false;
    }
    *accessor = (gltf_accessor){
        .shape = shape, .normalized = json_is_true(json_object_get(declared.value, "normalized"))};
    return find_attribute(mesh, id, shape, &accessor->elements) ||
           mesh_place_fail(model->builder, &reference,
                           "The Draco data has no attribute %zu that could be %s." GLTF_DAMAGED, id,
                           name);
}
