/* All that the service holds between requests. */
#ifndef API_HOSTING_SERVICE_H
#define API_HOSTING_SERVICE_H

#include "api/api.h"
#include "api/hosting/feed.h"
#include "api/hosting/holdings.h"
#include "api/hosting/registry.h"
#include "api/hosting/service_metrics.h"
#include "api/hosting/stored_mesh.h"
#include "api/storage.h"

struct api_service {
    service_metrics metrics;
    api_limits limits;
    holdings held;
    feed_pool unread_events;
    mesh_store meshes;
    registry worlds; /* of hosted_world */
    name_locks world_names;
    api_storage *storage; /* or NULL, to keep everything in memory only */
    name_key last_checked_world, last_checked_mesh, last_maintained_world;
    double next_tidying; /* by steady_time */
};

static inline const api_limits *limits_for(const api_service *service, const api_request *request) {
    return request->limits ? request->limits : &service->limits;
}

static inline bool service_is_shared(const api_service *service) {
    return service->storage && service->storage->shared;
}

/* A node may leave a world to others, but a lone server must load all that it has stored. */
static inline holder_kind service_holder_of_stored(const api_service *service) {
    return service_is_shared(service) ? HOLDER_LOADED : HOLDER_STORED;
}

#endif
