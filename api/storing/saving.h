/*
 * Writes a world's changes to storage before anyone can see them. Without storage, and for a world
 * that has nothing to store, these do nothing and succeed.
 */
#ifndef API_STORING_SAVING_H
#define API_STORING_SAVING_H

#include "api/hosting/hosted_world.h"
#include "api/storage.h"

/* Saves the change that is open in `host->world`, whose mesh uses are already counted. */
bool save_change(host_context *host);
/* After a commit, replaces the log of `host->world` with a snapshot if that is due. */
void compact_if_due(host_context *host);
/* Saves what world_swap is about to do. Shared storage knows better whether the world `existed`. */
bool save_swap(host_context *host, hosted_world *replacement, bool *existed);

/* Renews the lease, and undoes any write in doubt. See stored_place for the locks. */
storage_status save_renewal(api_service *service, hosted_world *world);

/* Sets the next compaction, by the size of a snapshot of the world as it is. */
void plan_compaction(hosted_world *world, size_t snapshot_size);

#endif
