/* Decodes the data URI of a glTF buffer. */
#ifndef API_IMPORT_GLTF_BASE64_H
#define API_IMPORT_GLTF_BASE64_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

/*
 * `uri` is what follows "data:", with JSON's escapes still in it. Sets `bytes` to what it holds,
 * which is kept in `storage`.
 */
bool gltf_decode_data_uri(mesh_builder *builder, mesh_bytes uri, mesh_block *storage,
                          mesh_bytes *bytes);

#endif
