/* Reads the geometry of a glTF 2.0 document. */
#ifndef API_FORMATS_GLTF_GLTF_H
#define API_FORMATS_GLTF_GLTF_H

#include "api/formats/document.h"
#include "api/formats/place.h"

bool gltf_is_document(const mesh_document *document);
/* `binary` is a GLB's binary chunk. Its `data` is NULL if there is none. */
bool gltf_read(mesh_builder *builder, const mesh_document *document, mesh_bytes binary);

#endif
