/* A body's `hitbox_poses`, which collide.h takes as one flat list of numbers. */
#ifndef API_SCHEMA_HITBOX_POSES_H
#define API_SCHEMA_HITBOX_POSES_H

#include "api/schema/field.h"
#include "api/wire/writer.h"

/* Sets the poses of a body that has its `hitboxes`, from a value that is given. They are in the
 * arena. */
bool read_hitbox_poses(field value, col_body *body);

/* An array for each of `count` parts, with rotations of unit length; null if there are none. */
void write_hitbox_poses(value_writer *out, const double *poses, size_t count, int dimensions);

#endif
