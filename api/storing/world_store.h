/* Finds, creates, replaces and deletes worlds, in step with storage. */
#ifndef API_STORING_WORLD_STORE_H
#define API_STORING_WORLD_STORE_H

#include "api/hosting/hosted_world.h"

/* As world_open_held, but it takes the world from shared storage if need be, and an absent one is a
 * 404. */
bool world_open(host_context *host, world_access access);

/*
 * Saves and puts `replacement` in the place of `host->world`, which is open for writing. Either
 * may be NULL. Every creation, replacement and deletion of a world comes here; the first two need
 * the lock on its name.
 */
bool world_swap(host_context *host, hosted_world *replacement, bool *existed);

#endif
