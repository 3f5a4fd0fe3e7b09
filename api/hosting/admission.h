/* Holds worlds and meshes to their shares of memory. A refusal is a 503 that says so. */
#ifndef API_HOSTING_ADMISSION_H
#define API_HOSTING_ADMISSION_H

#include "api/hosting/hosted_world.h"

/* For the change that is open in a world. One that adds nothing always passes. */
bool admit_change(host_context *host, hosted_world *world);

/* For a mesh that is to take the place of `former`, which may be NULL. */
bool admit_mesh(host_context *host, stored_mesh *mesh, holder_kind kind, const stored_mesh *former);

#endif
