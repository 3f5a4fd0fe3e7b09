/* An object, with what it takes from its template and its tile. */
#ifndef API_IMPORT_TILED_OBJECTS_H
#define API_IMPORT_TILED_OBJECTS_H

#include "api/import/tiled/tilesets.h"

typedef enum tiled_form {
    FORM_ELLIPSE,
    FORM_CAPSULE,
    FORM_POINT,
    FORM_POLYGON,
    FORM_POLYLINE,
    FORM_TEXT,
    FORM_RECTANGLE,
    FORM_TILE
} tiled_form;

typedef struct tiled_object {
    const json_t *source;
    const json_t *template; /* its object; or NULL */
    const char *name;
    const char *class_name;
    col_vec position, size;
    double degrees; /* clockwise, about `position` */
    tiled_form form;
    const json_t *outline; /* of a polygon or polyline */
    tiled_tile tile;       /* zeroed unless it is one */
    bool lacks_file;       /* a template or tileset that was not needed */
} tiled_object;

/* `file` is the one that it stands in. If its shape `is_needed`, so are the files that it names. */
bool tiled_read_object(tiled_reader *reader, tiled_file *file, const json_t *source, bool is_needed,
                       tiled_object *object);

/* The corners of a polygon or polyline, from its position. They are in the arena. */
bool tiled_read_outline(tiled_reader *reader, const tiled_object *object, col_vec **points,
                        size_t *count);

#endif
