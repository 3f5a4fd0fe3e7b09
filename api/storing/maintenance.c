/* What worlds need while no request comes for them: to expire, and to have their logs compacted. */
#include "api/hosting/service.h"
#include "api/storing/saving.h"
#include "api/storing/world_store.h"

enum { WORLDS_IN_A_PAGE = 256 };

/* All in seconds. */
static const double LEAST_IDLE = 0.25;        /* until then, the next change will see to things */
static const double LONGEST_COMPACTING = 0.1; /* of one world in one round */
static const double LONGEST_ROUND = 1;        /* storage that is out of reach is slow to say so */
static const double BETWEEN_TIDYINGS = 1;

static bool is_idle(const hosted_world *world) {
    return world->waiting_writers == 0 && hosted_world_idle_seconds(world) >= LEAST_IDLE;
}

static void expire(api_service *service, hosted_world *world) {
    hosted_world_lock_to_write(world);
    if (world->core && hosted_world_has_expired(world)) {
        world_expire(service, world);
    }
    pthread_rwlock_unlock(&world->lock);
}

static void compact(api_service *service, hosted_world *world) {
    double deadline = steady_time() + LONGEST_COMPACTING;
    bool going = true;
    while (going && is_idle(world) && pthread_rwlock_trywrlock(&world->lock) == 0) {
        going = world->core && compact_idle_world(service, world) && steady_time() < deadline;
        pthread_rwlock_unlock(&world->lock);
    }
}

/* Other nodes list a world that is not durable as storage last heard of it. */
static bool has_untold_change(const api_service *service, const hosted_world *world) {
    return service_is_shared(service) && !world->durable && is_idle(world) &&
           world->changed_at > world->stored.told_change;
}

static void tell_change(api_service *service, hosted_world *world) {
    if (pthread_rwlock_trywrlock(&world->lock) != 0) {
        return;
    }
    if (world->core) {
        save_renewal(service, world);
    }
    pthread_rwlock_unlock(&world->lock);
}

static void maintain_world(api_service *service, hosted_world *world) {
    if (hosted_world_has_expired(world)) {
        expire(service, world);
    } else if (world->stored.needs_compaction) {
        compact(service, world);
    } else if (has_untold_change(service, world)) {
        tell_change(service, world);
    }
}

/* Returns whether there is more to do, and time for it. */
static bool maintain_page(api_service *service, double deadline) {
    name_key *last = &service->last_maintained_world;
    registry_entry *page[WORLDS_IN_A_PAGE];
    size_t count = registry_page(&service->worlds, last->text, page, WORLDS_IN_A_PAGE);
    bool has_time = true;
    for (size_t i = 0; i < count; i++) {
        if (has_time) {
            maintain_world(service, (hosted_world *)page[i]);
            *last = page[i]->name;
            has_time = steady_time() < deadline;
        }
        entry_release(page[i]);
    }
    if (has_time && count < WORLDS_IN_A_PAGE) {
        *last = (name_key){""};
        return false;
    }
    return has_time;
}

void api_service_maintain(api_service *service) {
    double now = steady_time();
    while (maintain_page(service, now + LONGEST_ROUND)) {
    }
    if (service_is_shared(service) && now >= service->next_tidying) {
        service->storage->tidy(service->storage);
        service->next_tidying = now + BETWEEN_TIDYINGS;
    }
}
