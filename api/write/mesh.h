/* Writes what is said of a stored mesh. */
#ifndef API_WRITE_MESH_H
#define API_WRITE_MESH_H

#include "api/json/writer.h"
#include "api/state/mesh_store.h"

/* A whole object, with no key. */
void write_mesh_summary(json_writer *out, const stored_mesh *mesh);

#endif
