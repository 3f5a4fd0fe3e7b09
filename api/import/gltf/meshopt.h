/* EXT_meshopt_compression and KHR_meshopt_compression: buffer views that are compressed. */
#ifndef API_IMPORT_GLTF_MESHOPT_H
#define API_IMPORT_GLTF_MESHOPT_H

#include "api/import/gltf/model.h"

/* Decodes `packed` as a view's `extension` says. Sets `bytes`, which are kept in `storage`. */
bool gltf_decode_meshopt(gltf_model *model, const mesh_place *extension, mesh_bytes packed,
                         mesh_block *storage, mesh_bytes *bytes);

enum { MESHOPT_ATTRIBUTES_VERSION_1 = 0xA1, MESHOPT_LONGEST_STRIDE = 256 };

/* `stride` is a multiple of 4, up to the longest. Returns false for damaged data. */
bool meshopt_decode_attributes_version_1(uint8_t *output, size_t count, size_t stride,
                                         mesh_bytes packed);

#endif
