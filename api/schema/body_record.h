/*
 * What the service remembers of a body and the core does not. It lives in the body's `data`
 * bytes as these texts in this order, each ended by a NUL and empty if absent.
 */
#ifndef API_SCHEMA_BODY_RECORD_H
#define API_SCHEMA_BODY_RECORD_H

#include "api/schema/field.h"

typedef enum record_part {
    RECORD_SHAPE_MESHES, /* names of stored meshes, each followed by a space */
    RECORD_HITBOX_MESHES,
    RECORD_DATA, /* the rest are JSON */
    RECORD_HITBOXES,
    RECORD_SHAPE
} record_part;

/* An empty text for a NULL record. */
const char *record_text(const void *record, record_part part);

/*
 * From a request whose shapes have been read. Members that `body` does not name keep their text
 * from `former`, which may be NULL. The record is left in the reader's `scratch`.
 */
bool build_record(field body, const void *former);

#endif
