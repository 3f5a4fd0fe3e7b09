/* KHR_draco_mesh_compression: a primitive whose accessors stand for parts of a Draco mesh. */
#ifndef API_IMPORT_GLTF_DRACO_H
#define API_IMPORT_GLTF_DRACO_H

#include "api/import/gltf/accessor.h"

/* Sets `mesh` to NULL for a primitive that is not compressed. The model keeps each decoded mesh. */
bool gltf_draco_open(gltf_model *model, const mesh_place *primitive, const draco_mesh **mesh);

gltf_accessor gltf_draco_indices(const draco_mesh *mesh);

/*
 * Opens a primitive's attribute, which must have at least `count` elements: from `mesh` if that
 * holds it, and otherwise as any accessor. `mesh` may be NULL.
 */
bool gltf_attribute_open(gltf_model *model, const mesh_place *primitive, const draco_mesh *mesh,
                         const char *name, gltf_shape shape, size_t count, gltf_accessor *accessor);

#endif
