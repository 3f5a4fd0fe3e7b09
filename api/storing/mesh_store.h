/* Finds and changes stored meshes, in step with storage. */
#ifndef API_STORING_MESH_STORE_H
#define API_STORING_MESH_STORE_H

#include "api/hosting/host_context.h"
#include "api/hosting/mesh_uses.h"
#include "api/schema/field.h"

/* Holds a mesh until its release; it may be replaced or deleted meanwhile. NULL if absent. */
bool mesh_store_acquire(host_context *host, const char *name, stored_mesh **mesh);
/* The work of a mesh_finder. With `uses`, the mesh cannot be replaced until they are settled. */
bool mesh_store_find(host_context *host, field value, const char *name, mesh_uses *uses,
                     col_shape *shape);
/* Always false with shared storage, which alone can tell, and does so in the swap. */
bool stored_mesh_is_in_use(const host_context *host, const stored_mesh *mesh);

/*
 * As registry_swap for the path's mesh, but saves the change first, and refuses while `expected`
 * has a user. Every change of geometry comes here.
 */
swap_result mesh_store_swap(host_context *host, stored_mesh *expected, stored_mesh *replacement);
/* Saves other names for the path's mesh, and gives them to it, whether or not it has users. */
swap_result mesh_store_rename(host_context *host, stored_mesh *mesh, shared_names *names);
/* Records why either of those failed. A race is no failure. */
bool check_mesh_swap(host_context *host, swap_result result);

#endif
