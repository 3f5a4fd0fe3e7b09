/* Writes what is said of a world or a stored mesh as a whole. */
#ifndef API_HOSTING_SUMMARIES_H
#define API_HOSTING_SUMMARIES_H

#include "api/hosting/hosted_world.h"
#include "api/hosting/stored_mesh.h"
#include "api/wire/writer.h"

/* A whole object, with no key. */
void write_mesh_summary(value_writer *out, const stored_mesh *mesh);

/* Adds all of a world's members but `bodies` to an object that is open. */
void write_world_settings(value_writer *out, const hosted_world *world,
                          const col_world_options *options);
/* The same with its name and size. The second writes a whole object, with no key. */
void write_summary_members(value_writer *out, const hosted_world *world,
                           const world_summary *summary);
void write_world_summary(value_writer *out, const hosted_world *world,
                         const world_summary *summary);

/* The same as lists show it, with `idle_seconds`: of a world in memory, or of a stored summary. */
void write_listed_world(value_writer *out, hosted_world *world);
void write_listed_summary(value_writer *out, const char *json, double idle_seconds);

#endif
