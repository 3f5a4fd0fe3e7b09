/* A stored mesh is its triangles as they were read from the upload. See docs/storage.md. */
#ifndef API_STORING_MESH_FORMAT_H
#define API_STORING_MESH_FORMAT_H

#include "api/hosting/stored_mesh.h"
#include "api/storing/bytes.h"

/* Leaves a lack of memory in `out->state`. */
void encode_mesh(byte_buffer *out, const stored_mesh *mesh);

/* Builds a mesh that is not yet in any store. Fails with COL_INVALID or COL_NO_MEMORY. */
col_status decode_mesh(const char *name, byte_reader in, stored_mesh **mesh);

#endif
