/* Places a node's mesh: once, or for each instance that EXT_mesh_gpu_instancing lists. */
#include "api/import/gltf/deform.h"

enum { TRANSLATION, ROTATION, SCALE, PART_COUNT };

/* An accessor of no elements stands for a part that is not given. */
typedef struct instances {
    gltf_accessor parts[PART_COUNT];
    size_t count;
} instances;

static bool open_instances(gltf_model *model, const mesh_place *attributes, instances *list) {
    static const char *const names[PART_COUNT] = {"TRANSLATION", "ROTATION", "SCALE"};
    for (size_t i = 0; i < PART_COUNT; i++) {
        if (mesh_place_member(attributes, names[i]).value == NULL) {
            continue;
        }
        gltf_accessor *part = &list->parts[i];
        if (!gltf_accessor_open(model, attributes, names[i], i == ROTATION ? GLTF_VEC4 : GLTF_VEC3,
                                part)) {
            return false;
        }
        if (part->elements.count == 0 || (list->count > 0 && part->elements.count != list->count)) {
            return mesh_place_fail(
                model->builder, attributes,
                "Instance attributes must have one count, above 0." GLTF_DAMAGED);
        }
        list->count = part->elements.count;
    }
    return true;
}

static gltf_transform instance_transform(const instances *list, size_t index) {
    gltf_parts parts = gltf_identity_parts();
    double *values[PART_COUNT] = {parts.translation, parts.rotation, parts.scale};
    for (size_t i = 0; i < PART_COUNT; i++) {
        if (list->parts[i].elements.count > 0) {
            gltf_accessor_read(&list->parts[i], index, values[i]);
        }
    }
    return gltf_from_parts(&parts);
}

static bool place_instance(gltf_model *model, gltf_placement placement, const instances *list,
                           size_t index) {
    gltf_transform local = instance_transform(list, index);
    placement.transform = gltf_compose(&placement.transform, &local);
    return gltf_place_mesh(model, &placement);
}

static bool place_instances(gltf_model *model, const gltf_placement *placement,
                            const instances *list) {
    size_t before = mesh_triangles_read(model->builder);
    if (!place_instance(model, *placement, list, 0)) {
        return false;
    }
    /* The first instance shows what the rest will add, so a hopeless file fails at once. */
    size_t each = mesh_triangles_read(model->builder) - before;
    size_t rest = 0;
    if (__builtin_mul_overflow(each, list->count - 1, &rest)) {
        rest = SIZE_MAX;
    }
    bool placed = mesh_allows_triangles(model->builder, rest);
    for (size_t i = 1; placed && each > 0 && i < list->count; i++) {
        placed = place_instance(model, *placement, list, i);
    }
    return placed;
}

bool gltf_place_node(gltf_model *model, const mesh_place *node) {
    const gltf_node *states = model->node_states.data;
    mesh_place mesh = {0};
    gltf_placement placement = {
        .node = node, .mesh = &mesh, .transform = states[node->step.index].world};
    mesh_place extensions = mesh_place_member(node, "extensions");
    mesh_place instancing = mesh_place_member(&extensions, "EXT_mesh_gpu_instancing");
    mesh_place attributes = mesh_place_member(&instancing, "attributes");
    instances list = {0};
    if (!gltf_follow_member(model, node, "mesh", &model->meshes, &mesh) ||
        !gltf_pose_skin(model, &placement) || !open_instances(model, &attributes, &list)) {
        return false;
    }
    return list.count == 0 ? gltf_place_mesh(model, &placement)
                           : place_instances(model, &placement, &list);
}
