/* Works out where each node is, and walks the default scene. Walks keep their own stack. */
#include "api/import/gltf/model.h"
#include "api/import/naming.h"

enum { WORK_PER_NODE = 20 };

typedef bool visit_node(gltf_model *model, const mesh_place *node);

static gltf_node *state_of(const gltf_model *model, size_t index) {
    return (gltf_node *)model->node_states.data + index;
}

/* With one parent at most, a node cannot multiply a subtree, and no walk can enter a cycle. */
static bool adopt_children(gltf_model *model, size_t parent) {
    mesh_place node = mesh_place_item(&model->nodes, parent);
    mesh_place children = mesh_place_member(&node, "children");
    for (size_t i = 0; i < mesh_place_length(&children); i++) {
        mesh_place reference = mesh_place_item(&children, i);
        mesh_place child = {0};
        if (!gltf_follow(model, &reference, &model->nodes, &child)) {
            return false;
        }
        gltf_node *state = state_of(model, child.step.index);
        if (state->has_parent) {
            return mesh_place_fail(model->builder, &reference,
                                   "Node %zu is a child twice over, or in a cycle." GLTF_DAMAGED,
                                   child.step.index);
        }
        state->has_parent = true;
        state->parent = parent;
    }
    return true;
}

/* Visits a node and then its descendants, in the file's order. */
static bool walk(gltf_model *model, size_t root, visit_node *visit) {
    uint32_t *pending = model->pending.data;
    size_t count = 0;
    pending[count++] = (uint32_t)root;
    while (count > 0) {
        mesh_place node = mesh_place_item(&model->nodes, pending[--count]);
        if (state_of(model, node.step.index)->placed) {
            continue; /* the scene lists it twice, or beside its ancestor */
        }
        if (!mesh_spend(model->builder, WORK_PER_NODE) || !visit(model, &node)) {
            return false;
        }
        const json_t *children = json_object_get(node.value, "children");
        for (size_t i = json_array_size(children); i > 0; i--) {
            pending[count++] = (uint32_t)json_number_value(json_array_get(children, i - 1));
        }
    }
    return true;
}

static bool walk_every_tree(gltf_model *model, visit_node *visit) {
    for (size_t i = 0; i < mesh_place_length(&model->nodes); i++) {
        if (!state_of(model, i)->has_parent && !walk(model, i, visit)) {
            return false;
        }
    }
    return true;
}

static bool optional_numbers(gltf_model *model, const mesh_place *node, const char *name,
                             size_t count, double *numbers) {
    mesh_place member = mesh_place_member(node, name);
    return member.value == NULL || mesh_place_numbers(model->builder, &member, count, numbers);
}

static bool read_local_transform(gltf_model *model, const mesh_place *node, gltf_transform *local) {
    double matrix[16] = {0};
    gltf_parts parts = gltf_identity_parts();
    if (!optional_numbers(model, node, "matrix", 16, matrix) ||
        !optional_numbers(model, node, "translation", 3, parts.translation) ||
        !optional_numbers(model, node, "rotation", 4, parts.rotation) ||
        !optional_numbers(model, node, "scale", 3, parts.scale)) {
        return false;
    }
    bool has_matrix = mesh_place_member(node, "matrix").value != NULL;
    *local = has_matrix ? gltf_from_matrix(matrix) : gltf_from_parts(&parts);
    return true;
}

static bool locate_node(gltf_model *model, const mesh_place *node) {
    gltf_node *state = state_of(model, node->step.index);
    if (!read_local_transform(model, node, &state->world)) {
        return false;
    }
    if (state->has_parent) {
        state->world = gltf_compose(&state_of(model, state->parent)->world, &state->world);
    }
    state->located = true;
    return true;
}

/* Every node is located before any mesh is placed, since a skin's joints may be anywhere. */
static bool locate_nodes(gltf_model *model) {
    size_t count = mesh_place_length(&model->nodes);
    for (size_t i = 0; i < count; i++) {
        if (!adopt_children(model, i)) {
            return false;
        }
    }
    if (!walk_every_tree(model, locate_node)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!state_of(model, i)->located) {
            mesh_place node = mesh_place_item(&model->nodes, i);
            return mesh_place_fail(model->builder, &node,
                                   "Node %zu has a cycle among its ancestors." GLTF_DAMAGED, i);
        }
    }
    return true;
}

static bool has_mesh(const mesh_place *node) {
    return mesh_place_member(node, "mesh").value != NULL;
}

static bool place_node(gltf_model *model, const mesh_place *node) {
    gltf_node *state = state_of(model, node->step.index);
    size_t ancestor = state->has_parent ? state_of(model, state->parent)->named : 0;
    state->placed = true;
    if (!gltf_name_node(model, node, ancestor, &state->named)) {
        return false;
    }
    mesh_use_node(model->builder, state->named);
    return !has_mesh(node) || gltf_place_node(model, node);
}

static bool place_default_scene(gltf_model *model) {
    mesh_place choice = mesh_place_member(&model->root, "scene");
    mesh_place scene = mesh_place_item(&model->scenes, 0);
    if (choice.value != NULL && !gltf_follow(model, &choice, &model->scenes, &scene)) {
        return false;
    }
    mesh_place roots = mesh_place_member(&scene, "nodes");
    for (size_t i = 0; i < mesh_place_length(&roots); i++) {
        mesh_place reference = mesh_place_item(&roots, i);
        mesh_place root = {0};
        if (!gltf_follow(model, &reference, &model->nodes, &root) ||
            !walk(model, root.step.index, place_node)) {
            return false;
        }
    }
    return true;
}

static void report_unplaced(gltf_model *model) {
    for (size_t i = 0; i < mesh_place_length(&model->nodes); i++) {
        mesh_place node = mesh_place_item(&model->nodes, i);
        if (!state_of(model, i)->placed && has_mesh(&node)) {
            mesh_skip(model->builder, "nodes outside the default scene",
                      "Only the default scene is read, or else the first.", 1);
        }
    }
}

static bool place_bare_meshes(gltf_model *model) {
    for (size_t i = 0; i < mesh_place_length(&model->meshes); i++) {
        mesh_place mesh = mesh_place_item(&model->meshes, i);
        mesh_place no_node = {0};
        gltf_placement placement = {.node = &no_node, .mesh = &mesh, .transform = gltf_identity()};
        if (!gltf_place_mesh(model, &placement)) {
            return false;
        }
    }
    return true;
}

bool gltf_read_scene(gltf_model *model) {
    size_t count = mesh_place_length(&model->nodes);
    if (count == 0) {
        return place_bare_meshes(model);
    }
    if (!mesh_block_zero(model->builder, &model->node_states, count, sizeof(gltf_node)) ||
        !mesh_block_zero(model->builder, &model->pending, count, sizeof(uint32_t)) ||
        !locate_nodes(model)) {
        return false;
    }
    bool has_scenes = mesh_place_length(&model->scenes) > 0;
    if (!(has_scenes ? place_default_scene(model) : walk_every_tree(model, place_node))) {
        return false;
    }
    report_unplaced(model);
    return true;
}
