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
/* After a commit, drops the head of the world's log if it is spent. */
void trim_if_due(api_service *service, hosted_world *world);
/* Saves what world_swap is about to do. Shared storage knows better whether the world `existed`. */
bool save_swap(host_context *host, hosted_world *replacement, bool *existed);

/* Renews the lease, and undoes any write in doubt. See stored_log for the locks. */
storage_status save_renewal(api_service *service, hosted_world *world);

/*
 * One write toward the compaction of a world that is idle, under its write lock. Returns whether
 * it made one.
 */
bool compact_idle_world(api_service *service, hosted_world *world);
/* After a write or a load, for the thread that compacts idle worlds. */
void update_needs_compaction(hosted_world *world);

/* Under the write lock, for a world that no request is deleting. */
storage_status save_expiry(api_service *service, hosted_world *world);

#endif
