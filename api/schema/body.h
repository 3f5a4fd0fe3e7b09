/* Reads a body, or a patch to one, and puts it into a world. */
#ifndef API_SCHEMA_BODY_H
#define API_SCHEMA_BODY_H

#include "api/schema/field.h"

typedef enum body_mode {
    BODY_REPLACE, /* what the request leaves out takes its default */
    BODY_PATCH,   /* what it leaves out stays, and null resets */
    BODY_UPSERT,  /* a patch that may also create, teleport and push */
    BODY_TELEPORT /* an upsert whose `teleport` is true by default */
} body_mode;

/* The world that a body goes into. */
typedef struct body_home {
    col_world *core;
    struct mesh_uses *meshes;
} body_home;

/* Within a tick or an edit, which the caller must roll back after a failure. */
bool apply_body(field value, body_home world, const char *id, body_mode mode);

/* Puts a body from its stored definition, with the id, poses, velocity and epoch of `placed`. */
bool restore_body(field definition, body_home world, const col_body *placed, bool teleport);

#endif
