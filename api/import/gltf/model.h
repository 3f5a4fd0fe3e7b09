/* What the parts of the glTF reader share. */
#ifndef API_IMPORT_GLTF_MODEL_H
#define API_IMPORT_GLTF_MODEL_H

#include "api/import/draco/decode.h"
#include "api/import/gltf/gltf.h"
#include "api/import/gltf/transform.h"

#define GLTF_DAMAGED " The glTF is damaged: export it again."

typedef struct gltf_buffer {
    mesh_bytes bytes; /* `data` is NULL until the buffer is first needed */
    mesh_block decoded;
} gltf_buffer;

/* What a compressed buffer view holds, once it has been needed. */
typedef struct gltf_view {
    gltf_buffer meshopt;
    draco_mesh draco;
} gltf_view;

typedef struct gltf_node {
    gltf_transform world;
    size_t parent;
    size_t named; /* naming.h's number for it, or for its nearest named ancestor */
    bool has_parent;
    bool located; /* `world` is set */
    bool placed;  /* it is in the scene that was read */
} gltf_node;

typedef struct gltf_model {
    mesh_builder *builder;
    const mesh_document *document;
    mesh_bytes binary;
    draco_process draco;
    mesh_place root, accessors, buffers, meshes, nodes, scenes, skins, views;
    mesh_block buffer_states; /* a gltf_buffer for each buffer */
    mesh_block view_states;   /* a gltf_view for each buffer view */
    mesh_block node_states;   /* a gltf_node for each node */
    mesh_block pending;       /* nodes that a walk has yet to visit */
    mesh_block vertex_slots;  /* see primitive.c */
    mesh_block joints;        /* see deform.c */
    mesh_block influences;
    mesh_block morphs;
} gltf_model;

/* One appearance of a mesh in the scene. */
typedef struct gltf_placement {
    const mesh_place *node;
    const mesh_place *mesh;
    gltf_transform transform;
    size_t joint_count; /* of the skin in `model->joints`; 0 without one */
} gltf_placement;

/* Finds the object of `collection` whose number `reference` holds. */
bool gltf_follow(gltf_model *model, const mesh_place *reference, const mesh_place *collection,
                 mesh_place *target);
bool gltf_follow_member(gltf_model *model, const mesh_place *object, const char *name,
                        const mesh_place *collection, mesh_place *target);
bool gltf_whole(gltf_model *model, const mesh_place *object, const char *name, size_t *number);
/* Leaves `number` as it is if the member is absent. */
bool gltf_optional_whole(gltf_model *model, const mesh_place *object, const char *name,
                         size_t *number);

/* The bytes of the buffer view that `owner` names, from `owner`'s byteOffset on. */
bool gltf_view_bytes(gltf_model *model, const mesh_place *owner, mesh_bytes *bytes, size_t *stride);

/* Lists a located node if it has a name. `parent` and `number` are as in naming.h. */
bool gltf_name_node(gltf_model *model, const mesh_place *node, size_t parent, size_t *number);
/* Gives a primitive's material to the triangles that follow. */
bool gltf_use_material(gltf_model *model, const mesh_place *primitive);

bool gltf_read_scene(gltf_model *model);
/* Adds a node's mesh, once for each instance. */
bool gltf_place_node(gltf_model *model, const mesh_place *node);
bool gltf_place_mesh(gltf_model *model, const gltf_placement *placement);

#endif
