/* Writes bodies as documents that their readers take back unchanged. */
#ifndef API_SCHEMA_WRITE_BODY_H
#define API_SCHEMA_WRITE_BODY_H

#include "api/wire/writer.h"
#include "collide.h"

/* A whole object, with no key. */
void write_body(value_writer *out, const col_body *body, int dimensions);
/* The same with null for what it lacks, so that as a patch it resets every member. */
void write_body_as_patch(value_writer *out, const col_body *body, int dimensions);
/* A patch of only its pose, velocity and epoch, and if it `was_posed`, its hitbox poses. */
void write_body_motion(value_writer *out, const col_body *body, int dimensions, bool was_posed);
/* A whole object of all but its id, poses, velocity and epoch. */
void write_body_definition(value_writer *out, const col_body *body);

/* Adds its `rotation`, or in 2D its `angle`, to an object that is open. */
void write_body_rotation(value_writer *out, const col_body *body, int dimensions);

#endif
