/* Finds, creates, replaces and deletes worlds, in step with storage. */
#ifndef API_STORING_WORLD_STORE_H
#define API_STORING_WORLD_STORE_H

#include "api/hosting/hosted_world.h"
#include "api/storage.h"

/*
 * As world_open_held, but it takes the world from shared storage if need be, and an absent one is a
 * 404.
 */
bool world_open(host_context *host, world_access access);

/* Opens the path's world in memory for writing, if there is one that has not expired. */
bool world_open_to_replace(host_context *host);

/* Deletes a world that is locked for writing. On a failure, storage and memory still have it. */
storage_status world_expire(api_service *service, hosted_world *world);

/*
 * Saves and puts `replacement` in the place of `host->world`, which is open for writing. Either
 * may be NULL. Every creation, replacement and deletion of a world comes here; the first two need
 * the lock on its name.
 */
bool world_swap(host_context *host, hosted_world *replacement, bool *existed);

#endif
