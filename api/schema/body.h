/* Reads a body, or a patch to one, and puts it into a world. */
#ifndef API_SCHEMA_BODY_H
#define API_SCHEMA_BODY_H

#include "api/schema/field.h"
#include "api/hosting/hosted_world.h"

typedef enum body_mode {
    BODY_REPLACE, /* what the request leaves out takes its default */
    BODY_PATCH,   /* what it leaves out stays, and null resets */
    BODY_UPSERT   /* a patch that may also create, teleport and push */
} body_mode;

/* Within a tick or an edit, which the caller must roll back after a failure. */
bool apply_body(field value, hosted_world *world, const char *id, body_mode mode);

/* Adds a body from its stored definition, with the id, pose, velocity and epoch of `placed`. */
bool restore_body(field definition, hosted_world *world, const col_body *placed);

#endif
