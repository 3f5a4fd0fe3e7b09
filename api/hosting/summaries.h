/* Writes what is said of a stored mesh. */
#ifndef API_HOSTING_SUMMARIES_H
#define API_HOSTING_SUMMARIES_H

#include "api/wire/writer.h"
#include "api/storing/mesh_store.h"

/* A whole object, with no key. */
void write_mesh_summary(json_writer *out, const stored_mesh *mesh);

#endif
