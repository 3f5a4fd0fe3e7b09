/* Reads a mesh file of any supported format into plain triangles. */
#ifndef API_IMPORT_MESH_FILE_H
#define API_IMPORT_MESH_FILE_H

#include "api/import/mesh_names.h"

enum { MESH_FILE_MAX_SKIPPED = 16, MESH_FILE_TEXT_SIZE = 512, MESH_FILE_POINTER_SIZE = 384 };
enum { MESH_FILE_MAX_SAMPLES = 8193 * 8193 };

typedef struct mesh_file_options {
    double scale;
    bool z_up;
    const char *file;    /* the path of the entry to read, if the upload is a ZIP; or NULL */
    bool is_r16;         /* a square of 16-bit samples, which no content tells from other formats */
    col_vec size;        /* a heightmap's extent; all zero if it was not given */
    const char *exclude; /* patterns for the nodes to leave out, with commas between; or NULL */
    size_t max_triangles;
    size_t max_samples;        /* of a heightmap */
    size_t max_unpacked_bytes; /* of all that is read from a ZIP */
    size_t max_json_bytes;     /* embedded buffers aside */
    size_t max_json_depth;
    size_t max_memory;
    double max_seconds; /* for a decoder in another process, which `work` cannot stop */
    col_work *work;     /* or NULL */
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

/* Row after row, in one of two arrays. The options' `scale` has been applied. */
typedef struct mesh_file_heights {
    col_grid grid;     /* all zero unless the file is a heightmap */
    uint16_t *samples; /* for col_heightmap_create, with `top`; or NULL */
    double top;
    double *heights; /* for col_heightfield_create, with NaN for a hole; or NULL */
} mesh_file_heights;

/* Either triangles or a heightmap. */
typedef struct mesh_file {
    mesh_file_heights heightmap;
    col_vec *vertices;
    size_t vertex_count;
    uint32_t *indices;
    size_t triangle_count;
    mesh_names names;
    mesh_file_skip skipped[MESH_FILE_MAX_SKIPPED];
    size_t skipped_count;
    char detail[MESH_FILE_TEXT_SIZE];     /* on failure: cause and cure; may quote any bytes */
    char pointer[MESH_FILE_POINTER_SIZE]; /* on failure in JSON: where; otherwise empty */
} mesh_file;

/* Whatever it returns, give `file` to mesh_file_free. `bytes` need not end in NUL. */
mesh_file_status mesh_file_read(const char *bytes, size_t size, const mesh_file_options *options,
                                mesh_file *file);
void mesh_file_free(mesh_file *file);

#endif
