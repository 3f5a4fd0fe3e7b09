/* Storage has each change before memory does. */
#include "api/storing/world_store.h"

#include "api/hosting/service.h"
#include "api/storing/lease.h"
#include "api/storing/saving.h"
#include "api/storing/storage_problems.h"

bool world_open(host_context *host, world_access access) {
    bool shared = service_is_shared(host->service);
    if (!(shared ? world_open_leased(host, access) : world_open_held(host, access))) {
        return false;
    }
    if (host->world && hosted_world_has_expired(host->world)) {
        world_close(host); /* and so it stays until api_service_maintain deletes it */
    }
    return host->world || budget_fail(host->budget, PROBLEM_NOT_FOUND,
                                      "There is no world `%s`. Create it with PUT /v1/worlds/%s.",
                                      host->name, host->name);
}

storage_status world_expire(api_service *service, hosted_world *world) {
    storage_status status = save_expiry(service, world);
    if (status != STORAGE_OK && status != STORAGE_STALE) {
        return status;
    }
    world_forget(service, world); /* if this copy was stale, another node has the say */
    return STORAGE_OK;
}

bool world_open_to_replace(host_context *host) {
    if (!world_open_held(host, WORLD_WRITE)) {
        return false;
    }
    if (!host->world || !hosted_world_has_expired(host->world)) {
        return true;
    }
    bool deleted = budget_may_wait(host->budget) &&
                   check_storage(host->budget, world_expire(host->service, host->world));
    world_close(host);
    return deleted;
}

bool world_swap(host_context *host, hosted_world *replacement, bool *existed) {
    registry *worlds = &host->service->worlds;
    if (!registry_reserve(worlds)) {
        return budget_out_of_memory(host->budget);
    }
    *existed = host->world != NULL;
    bool saved = save_swap(host, replacement, existed);
    registry_swap_reserved(worlds, saved, (registry_entry *)host->world,
                           (registry_entry *)replacement);
    if (saved && host->world) {
        hosted_world_empty(host->world);
    }
    return saved;
}
