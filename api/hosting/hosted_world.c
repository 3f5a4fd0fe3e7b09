/*
 * Worlds are counted, so a request may wait for one that is being deleted. Whoever then gets its
 * lock finds it empty, and looks its name up again.
 */
#include "api/hosting/hosted_world.h"

#include "api/hosting/service.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

void hosted_world_empty(hosted_world *world) {
    feed_end(&world->feed);
    if (world->core) {
        col_world_destroy(world->core);
        world->core = NULL;
    }
    conduct_clear(&world->players);
    holding_release(&world->held);
    holding_release(&world->tick_room);
    mesh_uses_clear(&world->meshes);
    entry_release((registry_entry *)world->recording);
    world->recording = NULL;
    free(world->last_tick.reply);
    world->last_tick = (kept_tick){0};
}

static void destroy_world(registry_entry *entry) {
    hosted_world *world = (hosted_world *)entry;
    hosted_world_empty(world);
    pthread_mutex_destroy(&world->meshes.table_lock);
    feed_destroy(&world->feed);
    pthread_mutex_destroy(&world->watches.lock);
    pthread_rwlock_destroy(&world->lock);
    pthread_mutex_destroy(&world->renewal);
    pthread_mutex_destroy(&world->summary_lock);
    free(world);
}

static bool choose_instance(char instance[INSTANCE_SIZE]) {
    unsigned long long random[2];
    if (getentropy(random, sizeof random) != 0) {
        return false;
    }
    snprintf(instance, INSTANCE_SIZE, "%016llx%016llx", random[0], random[1]);
    return true;
}

col_status hosted_world_create(api_service *service, const char *name,
                               const col_world_options *options, bool durable,
                               hosted_world **world) {
    hosted_world *made = malloc(sizeof *made);
    if (!made) {
        return COL_NO_MEMORY;
    }
    *made = (hosted_world){
        .durable = durable,
        .changed_at = boot_clock(),
        .lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
        .meshes = {.table_lock = PTHREAD_MUTEX_INITIALIZER},
        .watches = {.lock = PTHREAD_MUTEX_INITIALIZER},
        .held = {.among = &service->held},
        .tick_room = {.among = &service->held},
        .feed = {&service->unread_events, .lock = PTHREAD_MUTEX_INITIALIZER},
        .renewal = PTHREAD_MUTEX_INITIALIZER,
        .summary_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    conduct_init(&made->players, &made->held);
    entry_init(&made->entry, name, destroy_world);
    col_world_options limited = *options;
    limited.max_past = service->limits.world_history;
    limited.max_pairs = service->limits.world_pairs;
    col_status status =
        choose_instance(made->instance) ? col_world_create(&limited, &made->core) : COL_NO_MEMORY;
    if (status != COL_OK) {
        free(made);
        return status;
    }
    *world = made;
    return COL_OK;
}

void hosted_world_release(hosted_world *world) {
    entry_release((registry_entry *)world);
}

world_summary hosted_world_summary(hosted_world *world) {
    pthread_mutex_lock(&world->summary_lock);
    world_summary summary = world->summary;
    pthread_mutex_unlock(&world->summary_lock);
    return summary;
}

void hosted_world_update_summary(hosted_world *world) {
    world_summary summary = {col_world_describe(world->core), col_world_body_count(world->core)};
    pthread_mutex_lock(&world->summary_lock);
    world->summary = summary;
    pthread_mutex_unlock(&world->summary_lock);
}

double hosted_world_idle_seconds(const hosted_world *world) {
    double changed_at = world->changed_at; /* first, so that it is never later than now */
    return boot_clock() - changed_at;
}

bool hosted_world_has_expired(const hosted_world *world) {
    return world->expires_after > 0 && hosted_world_idle_seconds(world) >= world->expires_after;
}

void hosted_world_lock_to_write(hosted_world *world) {
    world->waiting_writers++;
    pthread_rwlock_wrlock(&world->lock);
    world->waiting_writers--;
}

static bool lock_to_write(request_budget *budget, hosted_world *world) {
    if (pthread_rwlock_trywrlock(&world->lock) == 0) {
        return true;
    }
    if (!budget_may_wait(budget)) {
        return false;
    }
    hosted_world_lock_to_write(world);
    return true;
}

static bool lock_to_read(request_budget *budget, hosted_world *world) {
    if (pthread_rwlock_tryrdlock(&world->lock) != 0) {
        if (!budget_may_wait(budget)) {
            return false;
        }
        pthread_rwlock_rdlock(&world->lock);
    }
    budget->waiting_writers = &world->waiting_writers;
    budget->holding_up_since = 0;
    return true;
}

bool world_let_writers_pass(host_context *host) {
    pthread_rwlock_unlock(&host->world->lock);
    lock_to_read(host->budget, host->world);
    return host->world->core || budget_give_way(host->budget);
}

bool world_open_held(host_context *host, world_access access) {
    for (;;) {
        hosted_world *world = (hosted_world *)registry_acquire(&host->service->worlds, host->name);
        if (!world) {
            return true;
        }
        if (!(access == WORLD_WRITE ? lock_to_write(host->budget, world)
                                    : lock_to_read(host->budget, world))) {
            hosted_world_release(world);
            return false;
        }
        host->world = world;
        if (world->core) {
            return true;
        }
        world_close(host);
    }
}

void world_close(host_context *host) {
    if (host->world) {
        host->budget->waiting_writers = NULL;
        pthread_rwlock_unlock(&host->world->lock);
        hosted_world_release(host->world);
        host->world = NULL;
    }
}

void world_forget(api_service *service, hosted_world *world) {
    if (world->core) {
        registry_swap(&service->worlds, &world->entry, NULL);
        hosted_world_empty(world);
    }
}

bool world_is_durable(api_service *service, const char *name) {
    hosted_world *world = (hosted_world *)registry_acquire(&service->worlds, name);
    bool durable = world && world->durable;
    hosted_world_release(world);
    return durable;
}
