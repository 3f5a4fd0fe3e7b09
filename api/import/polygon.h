/* Turns a face of n corners into n - 2 triangles that cover it, wound as it is. */
#ifndef API_IMPORT_POLYGON_H
#define API_IMPORT_POLYGON_H

#include "api/import/outline.h"

/* Start one zeroed, and use it for face after face. */
typedef struct mesh_polygon {
    mesh_block indices;
    size_t count;
    mesh_outline outline;
} mesh_polygon;

bool mesh_polygon_add_corner(mesh_builder *builder, mesh_polygon *polygon, uint32_t index);
/* Adds the face's triangles to the mesh, and starts the next face. */
bool mesh_polygon_close(mesh_builder *builder, mesh_polygon *polygon);
void mesh_polygon_free(mesh_builder *builder, mesh_polygon *polygon);

#endif
