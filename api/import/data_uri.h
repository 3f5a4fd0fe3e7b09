/* Decodes a data URI in base64: a glTF's buffer, or a heightmap's samples. */
#ifndef API_IMPORT_DATA_URI_H
#define API_IMPORT_DATA_URI_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

/*
 * `uri` is what follows "data:", with JSON's escapes still in it. Sets `bytes` to what it holds,
 * which is kept in `storage`.
 */
bool mesh_decode_data_uri(mesh_builder *builder, mesh_bytes uri, mesh_block *storage,
                          mesh_bytes *bytes);

#endif
