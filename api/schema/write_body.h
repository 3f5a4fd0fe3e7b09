/* Writes worlds and bodies as documents that their readers take back unchanged. */
#ifndef API_SCHEMA_WRITE_BODY_H
#define API_SCHEMA_WRITE_BODY_H

#include "api/hosting/hosted_world.h"

/* A whole object, with no key. */
void write_body(json_writer *out, const col_body *body, int dimensions);
/* The same with null for what it lacks, so that as a patch it resets every member. */
void write_body_as_patch(json_writer *out, const col_body *body, int dimensions);
/* A patch of only its pose, velocity and epoch. */
void write_body_motion(json_writer *out, const col_body *body, int dimensions);
/* A whole object of all but its id, pose, velocity and epoch. */
void write_body_definition(json_writer *out, const col_body *body);
/* Adds all of a world's members but `bodies` to an object that is open. */
void write_world_settings(json_writer *out, const hosted_world *world,
                          const col_world_options *options);
/* A whole object, as lists show it. */
void write_world_summary(json_writer *out, const hosted_world *world, const world_summary *summary);

#endif
