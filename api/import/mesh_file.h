/* Reads a mesh file of any supported format into plain triangles. */
#ifndef API_IMPORT_MESH_FILE_H
#define API_IMPORT_MESH_FILE_H

#include "collide.h"

enum { MESH_FILE_MAX_SKIPPED = 16, MESH_FILE_TEXT_SIZE = 384 };

typedef struct mesh_file_options {
    double scale;
    bool z_up;
    size_t max_triangles;
    size_t max_json_bytes; /* embedded buffers aside */
    size_t max_json_depth;
    size_t max_memory;
    col_work *work; /* or NULL */
} mesh_file_options;

typedef enum mesh_file_status {
    MESH_FILE_OK,
    MESH_FILE_MALFORMED_JSON,
    MESH_FILE_INVALID,
    MESH_FILE_TOO_LARGE,
    MESH_FILE_TOO_COMPLEX,
    MESH_FILE_NO_MEMORY
} mesh_file_status;

/* One kind of thing that was left out. Both texts are static. */
typedef struct mesh_file_skip {
    const char *what;
    const char *why;
    size_t count;
} mesh_file_skip;

typedef struct mesh_file {
    col_vec *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t triangle_count;
    mesh_file_skip skipped[MESH_FILE_MAX_SKIPPED];
    size_t skipped_count;
    char detail[MESH_FILE_TEXT_SIZE];  /* on failure: cause and cure; may quote any bytes */
    char pointer[MESH_FILE_TEXT_SIZE]; /* on failure in JSON: where; otherwise empty */
} mesh_file;

/* Whatever it returns, give `file` to mesh_file_free. `bytes` need not end in NUL. */
mesh_file_status mesh_file_read(const char *bytes, size_t size, const mesh_file_options *options,
                                mesh_file *file);
void mesh_file_free(mesh_file *file);

#endif
