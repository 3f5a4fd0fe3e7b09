/* The meshes that a local world's shapes may name, in place of those that the server stores. */
#ifndef API_LOCAL_MESHES_H
#define API_LOCAL_MESHES_H

#include "api/local/call.h"

/* Adds all of an object's members, or none. Each takes the place of any mesh of its name. */
bool add_named_meshes(local_world *world, field meshes);
void free_named_meshes(struct named_mesh *list);

mesh_finder find_named_mesh;

#endif
