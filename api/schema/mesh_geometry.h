/* Writes a mesh as `{vertices, triangles}`, in as many steps as its caller likes. */
#ifndef API_SCHEMA_MESH_GEOMETRY_H
#define API_SCHEMA_MESH_GEOMETRY_H

#include "api/wire/writer.h"
#include "collide.h"

typedef struct mesh_geometry {
    col_vec *vertices;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    size_t written; /* of the vertices, and then of the triangles */
} mesh_geometry;

/* False without memory. Free it either way. */
bool mesh_geometry_copy(mesh_geometry *copy, const col_mesh *mesh);
void mesh_geometry_free(mesh_geometry *copy);

/* Writes up to `count` more vertices or triangles, and returns whether the object is now whole. */
bool write_more_geometry(value_writer *out, mesh_geometry *geometry, size_t count);

#endif
