/* Writes a stored mesh as the JSON that an upload takes, in as many steps as its caller likes. */
#ifndef API_SCHEMA_MESH_GEOMETRY_H
#define API_SCHEMA_MESH_GEOMETRY_H

#include "api/import/mesh_names.h"
#include "api/wire/writer.h"

/* A mesh's arrays, as they were given. */
typedef struct mesh_copy {
    col_vec *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
} mesh_copy;

/* False without memory. Free it either way. */
bool mesh_copy_take(mesh_copy *copy, const col_mesh *mesh);
void mesh_copy_free(mesh_copy *copy);

typedef struct geometry_writer geometry_writer;

/*
 * For `{vertices, triangles}` or `{heights, spacing}`. A recording also gets the runs of `names`,
 * and a heightmap's `samples` in base64; it is always in JSON. Both borrow, and give NULL without
 * memory. A heightfield is thinned to at most `max_side` rows and columns, which is at least 2.
 */
geometry_writer *geometry_writer_open(const col_shape *shape, size_t max_side);
geometry_writer *geometry_writer_open_for_recording(const col_shape *shape,
                                                    const mesh_names *names);
/* Takes NULL. */
void geometry_writer_close(geometry_writer *self);

/* Writes up to `count` more items of three numbers or so. Returns whether the object is whole. */
bool write_more_geometry(value_writer *out, geometry_writer *self, size_t count);

#endif
