/* Says which kind of holder a world or mesh is, and keeps resting worlds to their share too. */
#include "api/hosting/admission.h"

#include "api/hosting/service.h"

static size_t bytes_under_name(api_service *service, const char *name) {
    hosted_world *former = (hosted_world *)registry_acquire(&service->worlds, name);
    size_t bytes = former ? former->held.present + former->held.recorded : 0;
    hosted_world_release(former);
    return bytes;
}

bool admit_change(host_context *host, hosted_world *world) {
    request_budget *budget = host->budget;
    size_t bytes = bytes_of_world(&world->held, world->core);
    if (budget->is_for_loading) {
        return holding_resize(budget, &world->held, bytes, service_holder_of_stored(host->service),
                              0);
    }
    if (world == host->world) {
        return holding_resize(budget, &world->held, bytes, HOLDER_LIVE, 0);
    }
    return holding_resize(budget, &world->held, bytes, HOLDER_NEW,
                          bytes_under_name(host->service, world->entry.name.text));
}

bool admit_mesh(host_context *host, stored_mesh *mesh, holder_kind kind,
                const stored_mesh *former) {
    mesh->held.among = &host->service->held;
    return holding_resize(host->budget, &mesh->held, sizeof *mesh + col_shape_memory(&mesh->shape),
                          kind, former ? former->held.present : 0);
}

/* A world that is busy will see to it itself, at its next change. */
static void tidy_world(void *unused, registry_entry *entry) {
    (void)unused;
    hosted_world *world = (hosted_world *)entry;
    if (!holding_has_too_much_past(&world->held) || pthread_rwlock_trywrlock(&world->lock) != 0) {
        return;
    }
    if (world->core) {
        holding_settle_world(&world->held, world->core);
    }
    pthread_rwlock_unlock(&world->lock);
}

void api_service_tidy(api_service *service) {
    if (service->held.past > service->held.capacity / 16) {
        registry_visit(&service->worlds, tidy_world, NULL);
    }
}
