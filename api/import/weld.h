/* Gives equal points one vertex, for formats that repeat a point in every triangle. */
#ifndef API_IMPORT_WELD_H
#define API_IMPORT_WELD_H

#include "api/import/builder.h"

/* Start one zeroed, and free `slots` at the end. It must add all of the builder's vertices. */
typedef struct mesh_welder {
    mesh_block slots;
} mesh_welder;

/* Converts a point of the file, and finds its vertex or adds one. */
bool mesh_weld(mesh_builder *builder, mesh_welder *welder, col_vec point, uint32_t *index);

#endif
