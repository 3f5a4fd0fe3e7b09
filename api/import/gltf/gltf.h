/* Reads the geometry of a glTF 2.0 document. */
#ifndef API_IMPORT_GLTF_GLTF_H
#define API_IMPORT_GLTF_GLTF_H

#include "api/import/document.h"
#include "api/import/place.h"

/* `binary` is a GLB's binary chunk. Its `data` is NULL if there is none. */
bool gltf_read(mesh_builder *builder, const mesh_document *document, mesh_bytes binary);

#endif
