/*
 * Decodes Draco in a child process. libdraco allocates whatever a file's counts ask for, and cannot
 * be interrupted, though a few damaged bytes can keep it busy. In a child, the kernel holds it to
 * the request's limits, and even a crash is only an error. One child serves a whole upload.
 */
#ifndef API_IMPORT_DRACO_DECODE_H
#define API_IMPORT_DRACO_DECODE_H

#include "api/import/builder.h"
#include "api/import/bytes.h"
#include "api/import/draco/messages.h"
#include "api/import/draco/process.h"

/* The table of attributes and the triangles are known to lie within `reply.size`. */
typedef struct draco_mesh {
    draco_reply reply;
    mesh_block bytes; /* the caller frees it */
} draco_mesh;

/*
 * `element_count` is how many vertices and triangles the mesh should have, together. It starts the
 * process if need be, and the caller stops it.
 */
bool draco_decode(mesh_builder *builder, draco_process *process, mesh_bytes packed,
                  size_t element_count, draco_mesh *mesh);

#endif
