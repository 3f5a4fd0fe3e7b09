/* With shared storage, a node answers for a world only while it holds the world's lease. */
#ifndef API_STORING_LEASE_H
#define API_STORING_LEASE_H

#include "api/hosting/hosted_world.h"

/*
 * Opens the path's world as world_open_held does, having renewed its lease, or taken it over and
 * loaded it, if need be.
 */
bool world_open_leased(host_context *host, world_access access);

#endif
