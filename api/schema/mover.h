/* Reads a body's `mover`, and the `push` that a tick may give one. */
#ifndef API_SCHEMA_MOVER_H
#define API_SCHEMA_MOVER_H

#include "api/schema/field.h"

/* Patches `former`, or the world's defaults if that is NULL. `value` is given. */
bool read_mover(field value, const col_world *world, const col_mover *former, col_mover *mover);

/* Does nothing unless `value` is given. */
bool apply_push(field value, col_world *world, const char *id);

#endif
