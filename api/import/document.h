/* A parsed JSON file. Its data URIs, which may be huge, are left where they lie in the upload. */
#ifndef API_IMPORT_DOCUMENT_H
#define API_IMPORT_DOCUMENT_H

#include "api/import/builder.h"
#include "api/import/bytes.h"

#include <jansson.h>

/* Start one zeroed. */
typedef struct mesh_document {
    json_t *root;
    mesh_bytes text;
    mesh_block cuts; /* for each data URI, the part of `text` that was left out */
    size_t cut_count;
} mesh_document;

/* Whatever it returns, give `document` to mesh_document_free. All numbers become reals. */
bool mesh_document_parse(mesh_builder *builder, mesh_bytes text, mesh_document *document);
void mesh_document_free(mesh_builder *builder, mesh_document *document);

bool mesh_document_is_gltf(const mesh_document *document);

/* If a string value is a data URI, gives what follows "data:", with JSON's escapes still in it. */
bool mesh_document_data_uri(const mesh_document *document, const json_t *value, mesh_bytes *uri);
/*
 * A string value as the file has it, though it look like a data URI. NULL for any other value, or
 * if it is damaged. Give it to json_decref.
 */
json_t *mesh_document_string(const mesh_document *document, json_t *value);

#endif
