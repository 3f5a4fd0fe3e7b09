/* Turns a Tiled map into the bodies of a world's document. docs/maps.md says what they are. */
#ifndef API_IMPORT_TILED_MAP_H
#define API_IMPORT_TILED_MAP_H

#include "api/import/bytes.h"
#include "api/wire/budget.h"
#include "api/wire/writer.h"

typedef enum tiled_role {
    TILED_SOLID,
    TILED_ONE_WAY,
    TILED_CLIMB,
    TILED_TRIGGERS,
    TILED_NO_ROLE
} tiled_role;

/* As the query's parameters are called. */
extern const char *const tiled_role_names[TILED_NO_ROLE];

typedef struct tiled_options {
    const char *file;                  /* the map's path, if the upload is a ZIP; or NULL */
    const char *layers[TILED_NO_ROLE]; /* names with commas between; or NULL */
    double climb_speed;
} tiled_options;

typedef struct tiled_output {
    value_writer *bodies; /* to an open array, in JSON */
    value_writer *reply;  /* to an open object, which is given `markers` and `skipped` */
    byte_buffer *origins; /* for each body, a text that says where it is in the map, and a NUL */
} tiled_output;

/* The arena is open, and is left as it was found. */
bool tiled_read_map(request_budget *budget, mesh_bytes upload, const tiled_options *options,
                    tiled_output output);

#endif
