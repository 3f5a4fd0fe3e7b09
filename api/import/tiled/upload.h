/* The files that were sent: a map alone, or a ZIP. Each is parsed once, when it is first needed. */
#ifndef API_IMPORT_TILED_UPLOAD_H
#define API_IMPORT_TILED_UPLOAD_H

#include "api/import/archive.h"
#include "api/import/tiled/reader.h"

typedef struct tiled_file {
    json_t *root;
    size_t entry;
    const char *path; /* NULL outside a ZIP */
    json_t *links;    /* the entry, or null, that each path in it has been found to mean */
} tiled_file;

/* Start one zeroed. It points into itself. */
typedef struct tiled_upload {
    mesh_file_options limits;
    mesh_file failure;
    mesh_builder builder;
    mesh_archive archive;
    tiled_file *files; /* one for each entry */
} tiled_upload;

/* Sets the reader's `map`. Whatever it returns, the upload must be closed. */
bool tiled_upload_open(tiled_reader *reader, mesh_bytes bytes);
void tiled_upload_close(tiled_upload *upload);

typedef struct tiled_link {
    const char *kind; /* "tileset" or "template" */
    tiled_file *from;
    const char *path;
    bool is_needed;
} tiled_link;

/* NULL on failure, and for a file that is neither there nor needed. */
tiled_file *tiled_follow_link(tiled_reader *reader, tiled_link link);

#endif
