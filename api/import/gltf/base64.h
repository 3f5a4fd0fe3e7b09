/* Decodes base64 straight from the text of a JSON string. */
#ifndef API_IMPORT_GLTF_BASE64_H
#define API_IMPORT_GLTF_BASE64_H

#include "api/import/bytes.h"

/*
 * Whether `uri`, which is what follows "data:" with JSON's escapes still in it, holds base64.
 * `out` needs room for gltf_base64_capacity(uri) bytes.
 */
bool gltf_decode_data_uri(mesh_bytes uri, char *out, size_t *size);

static inline size_t gltf_base64_capacity(mesh_bytes uri) {
    return uri.size / 4 * 3 + 3;
}

#endif
