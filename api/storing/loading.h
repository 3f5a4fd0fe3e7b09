/*
 * Brings items from storage into memory. The caller holds the item's name, or is the only thread.
 */
#ifndef API_STORING_LOADING_H
#define API_STORING_LOADING_H

#include "api/hosting/host_context.h"
#include "api/hosting/stored_mesh.h"

/* Adds the world to the service, which has none of that name. */
bool load_world(host_context *host, const char *name, bool *exists);

/* Puts the mesh, if there is one, in the place of `former`, which may be NULL. */
bool load_mesh(host_context *host, const char *name, stored_mesh *former);
/* Gives a mesh the names that another node has stored for it. It needs the lock of its own name. */
bool load_mesh_names(host_context *host, stored_mesh *mesh);

#endif
