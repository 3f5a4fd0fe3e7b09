/*
 * A node counts its lease from before it asked, and storage from when it granted it, so the node
 * always gives up first. Reads rest on that; writes are fenced by storage itself.
 */
#include "api/storing/lease.h"

#include "api/hosting/service.h"
#include "api/storing/loading.h"
#include "api/storing/saving.h"

#include <time.h>

double lease_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool needs_renewal(const hosted_world *world, double now) {
    return world->place.in_doubt || world->place.lease_end < now + LEASE_MILLISECONDS / 1e3;
}

static bool may_read(const hosted_world *world, world_access access, double now) {
    return access == WORLD_READ && now < world->place.lease_end;
}

/* Readers that may go on do not queue behind one that is renewing, nor fail with it. */
static storage_status renew(api_call *call, world_access access, double now) {
    hosted_world *world = call->world;
    if (pthread_mutex_trylock(&world->renewal) != 0) {
        if (may_read(world, access, now)) {
            return STORAGE_OK;
        }
        pthread_mutex_lock(&world->renewal);
    }
    storage_status status =
        needs_renewal(world, now) ? save_renewal(call->service, world) : STORAGE_OK;
    pthread_mutex_unlock(&world->renewal);
    return may_read(world, access, now) ? STORAGE_OK : status;
}

/* If the lease is lost, so is the copy in memory: `call->world` is then NULL. */
static bool confirm_lease(api_call *call, world_access access) {
    double now = lease_clock();
    if (!needs_renewal(call->world, now)) {
        return true;
    }
    if (!call_may_wait(call)) {
        return false;
    }
    storage_status status = renew(call, access, now);
    if (status != STORAGE_STALE) {
        return call_check_storage(call, status);
    }
    hosted_world *lost = (hosted_world *)entry_retain(&call->world->entry);
    world_close(call);
    pthread_rwlock_wrlock(&lost->lock);
    world_forget(call->service, lost);
    pthread_rwlock_unlock(&lost->lock);
    hosted_world_release(lost);
    return true;
}

static bool take_over(api_call *call, bool *exists) {
    api_service *service = call->service;
    held_name name = {.name = call->name};
    if (!call_may_wait(call) || !name_lock(call, &service->world_names, &name)) {
        return false;
    }
    registry_entry *taken_meanwhile = registry_acquire(&service->worlds, call->name);
    *exists = true;
    bool taken = taken_meanwhile || load_world(call, call->name, exists);
    entry_release(taken_meanwhile);
    name_unlock(&service->world_names, &name);
    return taken;
}

bool world_open_leased(api_call *call, world_access access) {
    double time_left = call->deadline - steady_time();
    bool exists = true;
    while (exists) {
        if (!world_open_held(call, access) || (call->world && !confirm_lease(call, access))) {
            return false;
        }
        if (call->world) {
            break;
        }
        if (!take_over(call, &exists)) {
            return false;
        }
    }
    call->deadline = steady_time() + time_left; /* none of this was the request's own work */
    return true;
}
