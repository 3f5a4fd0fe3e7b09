/*
 * A node counts its lease from before it asked, and storage from when it granted it, so the node
 * always gives up first. Reads rest on that; writes are fenced by storage itself.
 */
#include "api/storing/lease.h"

#include "api/hosting/service.h"
#include "api/storing/loading.h"
#include "api/storing/saving.h"
#include "api/storing/storage_problems.h"

static bool needs_renewal(const hosted_world *world, double now) {
    return world->stored.in_doubt || world->stored.lease_end < now + LEASE_MILLISECONDS / 1e3;
}

static bool may_read(const hosted_world *world, world_access access, double now) {
    return access == WORLD_READ && now < world->stored.lease_end;
}

/* Readers that may go on do not queue behind one that is renewing, nor fail with it. */
static storage_status renew(host_context *host, world_access access, double now) {
    hosted_world *world = host->world;
    if (pthread_mutex_trylock(&world->renewal) != 0) {
        if (may_read(world, access, now)) {
            return STORAGE_OK;
        }
        pthread_mutex_lock(&world->renewal);
    }
    storage_status status =
        needs_renewal(world, now) ? save_renewal(host->service, world) : STORAGE_OK;
    pthread_mutex_unlock(&world->renewal);
    return may_read(world, access, now) ? STORAGE_OK : status;
}

/* If the lease is lost, so is the copy in memory: `host->world` is then NULL. */
static bool confirm_lease(host_context *host, world_access access) {
    double now = boot_clock();
    if (!needs_renewal(host->world, now)) {
        return true;
    }
    if (!budget_may_wait(host->budget)) {
        return false;
    }
    storage_status status = renew(host, access, now);
    if (status != STORAGE_STALE) {
        return check_storage(host->budget, status);
    }
    hosted_world *lost = (hosted_world *)entry_retain(&host->world->entry);
    world_close(host);
    hosted_world_lock_to_write(lost);
    world_forget(host->service, lost);
    pthread_rwlock_unlock(&lost->lock);
    hosted_world_release(lost);
    return true;
}

static bool take_over(host_context *host, bool *exists) {
    api_service *service = host->service;
    held_name name = {.name = host->name};
    if (!budget_may_wait(host->budget) || !name_lock(host->budget, &service->world_names, &name)) {
        return false;
    }
    registry_entry *taken_meanwhile = registry_acquire(&service->worlds, host->name);
    *exists = true;
    double began = budget_begin_loading(host->budget);
    bool taken = taken_meanwhile || load_world(host, host->name, exists);
    budget_end_loading(host->budget, began);
    entry_release(taken_meanwhile);
    name_unlock(&service->world_names, &name);
    return taken;
}

bool world_open_leased(host_context *host, world_access access) {
    bool exists = true;
    while (exists) {
        if (!world_open_held(host, access) || (host->world && !confirm_lease(host, access))) {
            return false;
        }
        if (host->world) {
            break;
        }
        if (!take_over(host, &exists)) {
            return false;
        }
    }
    return true;
}
