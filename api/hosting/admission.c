/* Says which kind of holder a world or mesh is, and keeps resting worlds to their share too. */
#include "api/hosting/admission.h"

#include "api/hosting/service.h"

enum {
    BYTES_PER_WORLD = 8192, /* its tables and locks, and the reply to a small tick */
    /* A tick's notes of a body, the history that it adds, and the text that asked for it. */
    TICK_BYTES_PER_BODY = 800
};

/* Trigger occupants, long trails and the kept reply. A usual amount is no growth at all. */
static size_t bytes_left_by_play(const hosted_world *world, col_memory memory) {
    size_t bytes = memory.occupants + memory.trails + world->last_tick.reply_size;
    size_t usual = memory.present / 16 + BYTES_PER_WORLD / 2;
    return bytes > usual ? bytes - usual : 0;
}

/* Notes what play has left, and returns all that the world now counts as. */
static size_t measure_world(hosted_world *world) {
    col_memory memory = col_world_memory(world->core);
    world->held.left_by_play = bytes_left_by_play(world, memory);
    return BYTES_PER_WORLD + memory.present + world->held.beside + world->held.left_by_play;
}

/* So that its neighbours cannot grow into what a tick like this one will need again. */
static void keep_room_for_tick(hosted_world *world) {
    size_t changed = col_world_change_count(world->core);
    size_t now = col_world_body_count(world->core);
    size_t before = world->summary.body_count;
    size_t added_or_removed = now > before ? now - before : before - now;
    holding_keep_tick_room(&world->held, &world->tick_room,
                           (changed - added_or_removed) * TICK_BYTES_PER_BODY);
}

static bool admit_live_change(request_budget *budget, hosted_world *world) {
    holding *held = &world->held;
    size_t bodies_before = held->present - held->left_by_play;
    size_t bytes = measure_world(world);
    holder_kind kind = bytes - held->left_by_play > bodies_before ? HOLDER_LIVE : HOLDER_PLAYED;
    if (!holding_resize(budget, held, bytes, kind, 0)) {
        return false;
    }
    keep_room_for_tick(world);
    return true;
}

static size_t bytes_under_name(api_service *service, const char *name) {
    hosted_world *former = (hosted_world *)registry_acquire(&service->worlds, name);
    size_t bytes =
        former ? former->held.present + former->held.recorded + former->tick_room.present : 0;
    hosted_world_release(former);
    return bytes;
}

bool admit_change(host_context *host, hosted_world *world) {
    request_budget *budget = host->budget;
    if (world == host->world && !budget->is_for_loading) {
        return admit_live_change(budget, world);
    }
    size_t bytes = measure_world(world);
    if (budget->is_for_loading) {
        return holding_resize(budget, &world->held, bytes, service_holder_of_stored(host->service),
                              0);
    }
    return holding_resize(budget, &world->held, bytes, HOLDER_NEW,
                          bytes_under_name(host->service, world->entry.name.text));
}

void settle_holding(hosted_world *world) {
    holding_set(&world->held, measure_world(world));
    size_t most_tick_bytes = col_world_body_count(world->core) * TICK_BYTES_PER_BODY;
    if (world->tick_room.present > most_tick_bytes) {
        holding_set(&world->tick_room, 0);
    }
    holding_limit_past(&world->held, world->core);
}

bool admit_mesh(host_context *host, stored_mesh *mesh, holder_kind kind,
                const stored_mesh *former) {
    shared_names *names = name_slot_acquire(mesh->names);
    size_t bytes = stored_mesh_memory(mesh, names);
    shared_names_release(names);
    mesh->held.among = &host->service->held;
    return holding_resize(host->budget, &mesh->held, bytes, kind,
                          former ? former->held.present : 0);
}

/* A world that is busy will see to it itself, at its next change. */
static void tidy_world(void *unused, registry_entry *entry) {
    (void)unused;
    hosted_world *world = (hosted_world *)entry;
    if (!holding_has_too_much_past(&world->held) || pthread_rwlock_trywrlock(&world->lock) != 0) {
        return;
    }
    if (world->core) {
        holding_limit_past(&world->held, world->core);
    }
    pthread_rwlock_unlock(&world->lock);
}

void api_service_tidy(api_service *service) {
    if (service->held.past > service->held.capacity / 16) {
        registry_visit(&service->worlds, tidy_world, NULL);
    }
}
