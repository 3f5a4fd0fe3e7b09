/* Creates and destroys the service. */
#include "api/hosting/service.h"

#include "api/wire/arena.h"

#include <stdlib.h>

enum { MIB = 1024 * 1024 };

api_limits api_limits_default(void) {
    return (api_limits){
        .json_bytes = 16 * MIB,
        .json_depth = 32,
        .world_bytes = 128 * MIB,
        .mesh_bytes = 256 * MIB,
        .mesh_triangles = 5000000,
        .batch_items = 100000,
        .hull_points = 4096,
        .world_bodies = 1000000,
        .world_history = 10000000,
        .world_pairs = 2000000,
        .request_memory = 512 * MIB,
        .lasting_memory = SIZE_MAX,
        .unread_event_memory = SIZE_MAX,
        .stream_backlog = 4 * MIB,
        .recording_bytes = 64 * MIB,
        .work_seconds = 5,
        .query_seconds = 0.01,
    };
}

api_service *api_service_create(const api_limits *limits) {
    api_service *service = calloc(1, sizeof *service);
    if (!service) {
        return NULL;
    }
    arena_install();
    *service = (api_service){.limits = *limits,
                             .held = {.capacity = limits->lasting_memory},
                             .unread_events = {.capacity = limits->unread_event_memory}};
    name_locks_init(&service->world_names);
    mesh_store_init(&service->meshes);
    registry_init(&service->worlds);
    return service;
}

void api_service_destroy(api_service *service) {
    if (!service) {
        return;
    }
    registry_destroy(&service->worlds);
    mesh_store_destroy(&service->meshes);
    name_locks_destroy(&service->world_names);
    free(service);
}
