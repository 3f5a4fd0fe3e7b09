/*
 * A stored mesh is its names, and its triangles or heights as they were read from the upload. See
 * docs/storage.md.
 */
#ifndef API_STORING_MESH_FORMAT_H
#define API_STORING_MESH_FORMAT_H

#include "api/hosting/stored_mesh.h"
#include "api/storing/item_reader.h"

typedef struct encoded_mesh {
    char *memory; /* the caller's to free; NULL if there was none */
    const char *bytes;
    size_t size;
} encoded_mesh;

encoded_mesh encode_mesh(const stored_mesh *mesh, const mesh_names *names);

/*
 * Builds a mesh that is not yet in any store. Fails with COL_NO_MEMORY or COL_INVALID; for the
 * second, the reader's status may have the cause.
 */
col_status decode_mesh(const char *name, item_reader *in, stored_mesh **mesh);

#endif
