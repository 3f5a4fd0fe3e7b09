/*
 * Frees the copies of worlds that other nodes have taken, and of meshes that they have replaced or
 * deleted, and undoes writes in doubt. Each use checks these for itself. It also fetches the new
 * names of meshes, for which a world that already has the mesh does not look.
 */
#include "api/hosting/hosted_world.h"
#include "api/hosting/service.h"
#include "api/storing/loading.h"
#include "api/storing/saving.h"

enum { ITEMS_IN_A_ROUND = 64 };

/* `stored` is left as it is unless storage has the item. */
static bool is_outdated(api_storage *storage, const char *name, int64_t held,
                        storage_item *stored) {
    storage_status status = storage->find(storage, stored->kind, name, stored);
    return status == STORAGE_ABSENT || (status == STORAGE_OK && stored->version != held);
}

static bool is_lost(api_service *service, hosted_world *world) {
    if (world->stored.in_doubt) {
        return save_renewal(service, world) == STORAGE_STALE;
    }
    return is_outdated(service->storage, world->entry.name.text, world->stored.version,
                       &(storage_item){.kind = ITEM_WORLD});
}

static void evict_world(api_service *service, registry_entry *entry) {
    hosted_world *world = (hosted_world *)entry;
    bool settled = !world->stored.in_doubt && boot_clock() < world->stored.lease_end;
    if (settled || pthread_rwlock_trywrlock(&world->lock) != 0) {
        return;
    }
    if (world->core && is_lost(service, world)) {
        world_forget(service, world);
    }
    pthread_rwlock_unlock(&world->lock);
}

static void evict_mesh(api_service *service, registry_entry *entry) {
    stored_mesh *mesh = (stored_mesh *)entry;
    request_budget budget = budget_without_limits();
    held_name name = {.name = entry->name.text};
    storage_item stored = {.kind = ITEM_MESH, .end = mesh->end};
    bool is_gone = is_outdated(service->storage, name.name, mesh->version, &stored);
    if ((!is_gone && stored.end == mesh->end) ||
        !name_lock(&budget, &service->meshes.locks, &name)) {
        return;
    }
    if (is_gone) {
        registry_swap(&service->meshes.meshes, entry, NULL);
    } else {
        load_mesh_names(&(host_context){.service = service, .budget = &budget}, mesh);
    }
    name_unlock(&service->meshes.locks, &name);
}

/* Goes on from `last`, and starts again once it reaches the end. */
static void evict_some(api_service *service, registry *entries, name_key *last,
                       void (*evict)(api_service *service, registry_entry *entry)) {
    registry_entry *page[ITEMS_IN_A_ROUND];
    size_t count = registry_page(entries, last->text, page, ITEMS_IN_A_ROUND);
    *last = count == ITEMS_IN_A_ROUND ? page[count - 1]->name : (name_key){""};
    double deadline = steady_time() + 1; /* storage that is out of reach is slow to say so */
    for (size_t i = 0; i < count; i++) {
        if (steady_time() < deadline) {
            evict(service, page[i]);
        }
        entry_release(page[i]);
    }
}

void api_service_evict(api_service *service) {
    evict_some(service, &service->worlds, &service->last_checked_world, evict_world);
    evict_some(service, &service->meshes.meshes, &service->last_checked_mesh, evict_mesh);
}
