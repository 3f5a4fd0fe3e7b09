/* Opens a glTF document: checks its version and extensions, and follows its references. */
#include "api/import/gltf/model.h"

/* The starts of the names of extensions that are supported, or that leave geometry alone. */
static const char *const acceptable_extensions[] = {"KHR_mesh_quantization",
                                                    "EXT_mesh_gpu_instancing",
                                                    "KHR_draco_mesh_compression",
                                                    "EXT_meshopt_compression",
                                                    "KHR_meshopt_compression",
                                                    "KHR_materials_",
                                                    "EXT_materials_",
                                                    "KHR_texture_",
                                                    "EXT_texture_",
                                                    "MSFT_texture_",
                                                    "MSFT_packing_",
                                                    "KHR_lights_",
                                                    "EXT_lights_",
                                                    "KHR_technique",
                                                    "KHR_blend",
                                                    "KHR_animation_",
                                                    "KHR_xmp",
                                                    "KHR_audio",
                                                    "KHR_node_visibility",
                                                    "KHR_interactivity",
                                                    "KHR_physics_",
                                                    "KHR_implicit_shapes"};

bool gltf_follow(gltf_model *model, const mesh_place *reference, const mesh_place *collection,
                 mesh_place *target) {
    size_t index = 0;
    if (!mesh_place_whole(model->builder, reference, &index)) {
        return false;
    }
    *target = mesh_place_item(collection, index);
    return json_is_object(target->value) ||
           mesh_place_fail(model->builder, reference,
                           "There is no item %zu in \"%s\"." GLTF_DAMAGED, index,
                           collection->step.key);
}

bool gltf_follow_member(gltf_model *model, const mesh_place *object, const char *name,
                        const mesh_place *collection, mesh_place *target) {
    mesh_place reference = mesh_place_member(object, name);
    return gltf_follow(model, &reference, collection, target);
}

bool gltf_whole(gltf_model *model, const mesh_place *object, const char *name, size_t *number) {
    mesh_place member = mesh_place_member(object, name);
    return mesh_place_whole(model->builder, &member, number);
}

bool gltf_optional_whole(gltf_model *model, const mesh_place *object, const char *name,
                         size_t *number) {
    mesh_place member = mesh_place_member(object, name);
    return member.value == NULL || mesh_place_whole(model->builder, &member, number);
}

static bool check_version(gltf_model *model) {
    mesh_place asset = mesh_place_member(&model->root, "asset");
    mesh_place version = mesh_place_member(&asset, "version");
    const char *text = json_string_value(version.value);
    if ((text == NULL || text[0] == '2') && !json_is_object(model->meshes.value)) {
        return true;
    }
    return mesh_place_fail(model->builder, &version,
                           "Only glTF 2 is supported. Export the model as glTF 2.0 (.glb).");
}

static bool check_extension(gltf_model *model, const mesh_place *extension) {
    const char *name = json_is_string(extension->value) ? json_string_value(extension->value) : "";
    for (size_t i = 0; i < sizeof acceptable_extensions / sizeof acceptable_extensions[0]; i++) {
        if (strncmp(name, acceptable_extensions[i], strlen(acceptable_extensions[i])) == 0) {
            return true;
        }
    }
    return mesh_place_fail(model->builder, extension,
                           "The file requires the extension \"%.60s\", which is not supported and "
                           "may change its geometry. Export it without that extension.",
                           name);
}

static bool check_extensions(gltf_model *model) {
    mesh_place required = mesh_place_member(&model->root, "extensionsRequired");
    for (size_t i = 0; i < mesh_place_length(&required); i++) {
        mesh_place extension = mesh_place_item(&required, i);
        if (!check_extension(model, &extension)) {
            return false;
        }
    }
    return true;
}

static void find_collections(gltf_model *model) {
    model->root = (mesh_place){.value = model->document->root};
    model->accessors = mesh_place_member(&model->root, "accessors");
    model->buffers = mesh_place_member(&model->root, "buffers");
    model->meshes = mesh_place_member(&model->root, "meshes");
    model->nodes = mesh_place_member(&model->root, "nodes");
    model->scenes = mesh_place_member(&model->root, "scenes");
    model->skins = mesh_place_member(&model->root, "skins");
    model->views = mesh_place_member(&model->root, "bufferViews");
}

static void free_model(gltf_model *model) {
    gltf_buffer *buffers = model->buffer_states.data;
    for (size_t i = 0; i < model->buffer_states.size / sizeof *buffers; i++) {
        mesh_block_free(model->builder, &buffers[i].decoded);
    }
    gltf_view *views = model->view_states.data;
    for (size_t i = 0; i < model->view_states.size / sizeof *views; i++) {
        mesh_block_free(model->builder, &views[i].meshopt.decoded);
        mesh_block_free(model->builder, &views[i].draco.bytes);
    }
    draco_process_stop(&model->draco);
    mesh_block_free(model->builder, &model->buffer_states);
    mesh_block_free(model->builder, &model->view_states);
    mesh_block_free(model->builder, &model->node_states);
    mesh_block_free(model->builder, &model->pending);
    mesh_block_free(model->builder, &model->vertex_slots);
    mesh_block_free(model->builder, &model->joints);
    mesh_block_free(model->builder, &model->influences);
    mesh_block_free(model->builder, &model->morphs);
}

bool gltf_read(mesh_builder *builder, const mesh_document *document, mesh_bytes binary) {
    gltf_model model = {.builder = builder, .document = document, .binary = binary};
    find_collections(&model);
    bool read = check_version(&model) && check_extensions(&model) &&
                mesh_block_zero(builder, &model.buffer_states, mesh_place_length(&model.buffers),
                                sizeof(gltf_buffer)) &&
                mesh_block_zero(builder, &model.view_states, mesh_place_length(&model.views),
                                sizeof(gltf_view)) &&
                gltf_read_scene(&model);
    mesh_skip(builder, "animations", "The model is read in the pose that it was saved in.",
              json_array_size(json_object_get(document->root, "animations")));
    free_model(&model);
    return read;
}
