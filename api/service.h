/* All that the service holds between requests. */
#ifndef API_SERVICE_H
#define API_SERVICE_H

#include "api/api.h"
#include "api/state/mesh_store.h"
#include "api/state/registry.h"

struct api_service {
    api_limits limits;
    mesh_store meshes;
    registry worlds; /* of hosted_world */
};

#endif
