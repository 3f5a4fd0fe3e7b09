/* Takes a primitive's vertices into the scene: by morph targets, then by a skin or the node. */
#ifndef API_IMPORT_GLTF_DEFORM_H
#define API_IMPORT_GLTF_DEFORM_H

#include "api/import/gltf/draco.h"

/* It borrows the model's scratch arrays, so only one is good at a time. */
typedef struct gltf_vertices {
    const gltf_placement *placement;
    const draco_mesh *draco; /* NULL unless the primitive is compressed */
    gltf_accessor positions;
    size_t morph_count;
    size_t influence_count;
} gltf_vertices;

/* If the placement's node has a skin, works out its joints' transforms. */
bool gltf_pose_skin(gltf_model *model, gltf_placement *placement);

bool gltf_vertices_open(gltf_model *model, const gltf_placement *placement,
                        const mesh_place *primitive, gltf_vertices *vertices);
bool gltf_vertices_read(gltf_model *model, const gltf_vertices *vertices, size_t index,
                        col_vec *point);

#endif
