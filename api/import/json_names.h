/* The `names` of a mesh in JSON: runs of triangles, each with its node and material. */
#ifndef API_IMPORT_JSON_NAMES_H
#define API_IMPORT_JSON_NAMES_H

#include "api/import/document.h"
#include "api/import/place.h"

/* Start one with its document and list, which may be absent. */
typedef struct json_names {
    const mesh_document *document;
    mesh_place list;
    size_t next; /* the run that is yet to begin */
} json_names;

/* Call the first before each triangle, and the second after the last. */
bool mesh_follow_json_names(mesh_builder *builder, json_names *names);
bool mesh_finish_json_names(mesh_builder *builder, const json_names *names);

#endif
