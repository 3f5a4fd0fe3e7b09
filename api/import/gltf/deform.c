/* Applies default morph weights and skins, so that a model stands as a viewer first shows it. */
#include "api/import/gltf/deform.h"

#include "api/import/vector.h"

#include <stdio.h>

enum { WORK_PER_JOINT = 5, WORK_PER_ATTRIBUTE = 3, NAME_SIZE = 32 };

typedef struct morph {
    gltf_accessor offsets;
    double weight;
} morph;

/* Four joints for each vertex, and their weights. */
typedef struct influence {
    gltf_accessor joints;
    gltf_accessor weights;
} influence;

static bool pose_joint(gltf_model *model, const mesh_place *reference,
                       const gltf_accessor *inverse_binds, gltf_transform *pose) {
    mesh_place node = {0};
    if (!mesh_spend(model->builder, WORK_PER_JOINT) ||
        !gltf_follow(model, reference, &model->nodes, &node)) {
        return false;
    }
    *pose = ((const gltf_node *)model->node_states.data)[node.step.index].world;
    if (inverse_binds->elements.count > 0) {
        double matrix[GLTF_MAT4];
        gltf_accessor_read(inverse_binds, reference->step.index, matrix);
        gltf_transform inverse_bind = gltf_from_matrix(matrix);
        *pose = gltf_compose(pose, &inverse_bind);
    }
    return true;
}

static bool pose_joints(gltf_model *model, const mesh_place *skin, size_t *count) {
    mesh_place joints = mesh_place_member(skin, "joints");
    gltf_accessor inverse_binds = {0};
    *count = mesh_place_length(&joints);
    if (mesh_place_member(skin, "inverseBindMatrices").value != NULL &&
        !gltf_accessor_open_for(model, skin, "inverseBindMatrices", GLTF_MAT4, *count,
                                &inverse_binds)) {
        return false;
    }
    bool posed = mesh_block_reserve(model->builder, &model->joints, *count, sizeof(gltf_transform));
    gltf_transform *poses = model->joints.data;
    for (size_t i = 0; posed && i < *count; i++) {
        mesh_place reference = mesh_place_item(&joints, i);
        posed = pose_joint(model, &reference, &inverse_binds, &poses[i]);
    }
    return posed;
}

bool gltf_pose_skin(gltf_model *model, gltf_placement *placement) {
    mesh_place reference = mesh_place_member(placement->node, "skin");
    mesh_place skin = {0};
    return reference.value == NULL || (gltf_follow(model, &reference, &model->skins, &skin) &&
                                       pose_joints(model, &skin, &placement->joint_count));
}

static bool open_morph(gltf_model *model, const mesh_place *target, const mesh_place *weight,
                       gltf_vertices *vertices) {
    morph opened = {0};
    if (!mesh_spend(model->builder, WORK_PER_ATTRIBUTE) ||
        !mesh_place_number(model->builder, weight, &opened.weight)) {
        return false;
    }
    if (opened.weight == 0 || mesh_place_member(target, "POSITION").value == NULL) {
        return true;
    }
    if (!gltf_accessor_open_for(model, target, "POSITION", GLTF_VEC3,
                                vertices->positions.elements.count, &opened.offsets) ||
        !mesh_block_reserve(model->builder, &model->morphs, vertices->morph_count + 1,
                            sizeof opened)) {
        return false;
    }
    ((morph *)model->morphs.data)[vertices->morph_count++] = opened;
    return true;
}

static bool open_morphs(gltf_model *model, const mesh_place *primitive, gltf_vertices *vertices) {
    mesh_place targets = mesh_place_member(primitive, "targets");
    mesh_place weights = mesh_place_member(vertices->placement->node, "weights");
    if (weights.value == NULL) {
        weights = mesh_place_member(vertices->placement->mesh, "weights");
    }
    for (size_t i = 0; i < mesh_place_length(&targets) && i < mesh_place_length(&weights); i++) {
        mesh_place target = mesh_place_item(&targets, i);
        mesh_place weight = mesh_place_item(&weights, i);
        if (!open_morph(model, &target, &weight, vertices)) {
            return false;
        }
    }
    return true;
}

static bool open_influences(gltf_model *model, const mesh_place *primitive,
                            gltf_vertices *vertices) {
    mesh_place attributes = mesh_place_member(primitive, "attributes");
    size_t count = vertices->positions.elements.count;
    for (size_t set = 0;; set++) {
        char joints[NAME_SIZE];
        char weights[NAME_SIZE];
        snprintf(joints, sizeof joints, "JOINTS_%zu", set);
        snprintf(weights, sizeof weights, "WEIGHTS_%zu", set);
        if (mesh_place_member(&attributes, joints).value == NULL) {
            return true;
        }
        influence opened = {0};
        if (!gltf_attribute_open(model, primitive, vertices->draco, joints, GLTF_VEC4, count,
                                 &opened.joints) ||
            !gltf_attribute_open(model, primitive, vertices->draco, weights, GLTF_VEC4, count,
                                 &opened.weights) ||
            !mesh_block_reserve(model->builder, &model->influences, set + 1, sizeof opened)) {
            return false;
        }
        ((influence *)model->influences.data)[vertices->influence_count++] = opened;
    }
}

bool gltf_vertices_open(gltf_model *model, const gltf_placement *placement,
                        const mesh_place *primitive, gltf_vertices *vertices) {
    *vertices = (gltf_vertices){.placement = placement};
    return gltf_draco_open(model, primitive, &vertices->draco) &&
           gltf_attribute_open(model, primitive, vertices->draco, "POSITION", GLTF_VEC3, 0,
                               &vertices->positions) &&
           open_morphs(model, primitive, vertices) &&
           (placement->joint_count == 0 || open_influences(model, primitive, vertices));
}

typedef struct blend {
    col_vec sum;
    double total_weight;
} blend;

static bool blend_joints(gltf_model *model, const influence *set, size_t joint_count, size_t index,
                         col_vec point, blend *result) {
    const gltf_transform *poses = model->joints.data;
    double joints[GLTF_VEC4];
    double weights[GLTF_VEC4];
    gltf_accessor_read(&set->joints, index, joints);
    gltf_accessor_read(&set->weights, index, weights);
    for (size_t i = 0; i < GLTF_VEC4; i++) {
        if (weights[i] == 0) {
            continue;
        }
        if (!gltf_is_index(joints[i], joint_count)) {
            return mesh_fail(model->builder, MESH_FILE_INVALID,
                             "A vertex follows a joint that its skin lacks." GLTF_DAMAGED);
        }
        col_vec moved = gltf_apply(&poses[(size_t)joints[i]], point);
        result->sum = mesh_add_scaled(result->sum, weights[i], moved);
        result->total_weight += weights[i];
    }
    return true;
}

bool gltf_vertices_read(gltf_model *model, const gltf_vertices *vertices, size_t index,
                        col_vec *point) {
    const morph *morphs = model->morphs.data;
    const influence *influences = model->influences.data;
    col_vec local = gltf_accessor_vector(&vertices->positions, index);
    for (size_t i = 0; i < vertices->morph_count; i++) {
        col_vec offset = gltf_accessor_vector(&morphs[i].offsets, index);
        local = mesh_add_scaled(local, morphs[i].weight, offset);
    }
    blend skinned = {0};
    for (size_t i = 0; i < vertices->influence_count; i++) {
        if (!blend_joints(model, &influences[i], vertices->placement->joint_count, index, local,
                          &skinned)) {
            return false;
        }
    }
    /* Joints take the place of the node's own transform. */
    *point = skinned.total_weight != 0 ? mesh_scaled(1 / skinned.total_weight, skinned.sum)
                                       : gltf_apply(&vertices->placement->transform, local);
    size_t attributes = 1 + vertices->morph_count + 2 * vertices->influence_count;
    return mesh_spend(model->builder, attributes * WORK_PER_ATTRIBUTE);
}
