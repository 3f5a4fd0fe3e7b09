/* Storage has each change before memory does. */
#include "api/storing/world_store.h"

#include "api/hosting/service.h"
#include "api/storing/lease.h"
#include "api/storing/saving.h"

bool world_open(host_context *host, world_access access) {
    bool shared = service_is_shared(host->service);
    if (!(shared ? world_open_leased(host, access) : world_open_held(host, access))) {
        return false;
    }
    return host->world || budget_fail(host->budget, PROBLEM_NOT_FOUND,
                                      "There is no world `%s`. Create it with PUT /v1/worlds/%s.",
                                      host->name, host->name);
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
