/* Loads one item on demand, or all of them at the start. */
#include "api/storing/loading.h"

#include "api/hosting/admission.h"
#include "api/hosting/recording.h"
#include "api/hosting/service.h"
#include "api/storing/mesh_format.h"
#include "api/storing/names_format.h"
#include "api/storing/saving.h"
#include "api/storing/storage_problems.h"
#include "api/storing/world_replay.h"

#include <stdio.h>
#include <string.h>

/* Another node may replace a mesh while this one reads it. */
enum { MOST_TRIES = 3 };

/* What the decoder refused is storage's fault, not the request's. */
static bool blame_storage(host_context *host) {
    host->budget->spoiled = true;
    problem_code code = host->budget->problem.code;
    if (code == PROBLEM_OVERLOADED || code == PROBLEM_STORAGE_FAILED || code == PROBLEM_NOT_OWNER) {
        return false;
    }
    api_problem cause = host->budget->problem;
    return budget_fail(host->budget, PROBLEM_STORAGE_FAILED,
                       "What is stored for it is damaged: %.400s Restore a backup.", cause.detail);
}

static bool adopt_world(host_context *host, const char *name, item_reader *in) {
    double changed_at = boot_clock() - in->item.idle_seconds;
    hosted_world *world = NULL;
    if (!replay_world(host, name, in, &world)) {
        return check_storage(host->budget, in->status) && blame_storage(host);
    }
    world->changed_at = changed_at;
    world->stored.told_change = changed_at;
    world->stored.lease_end = in->asked + GRANTED_MILLISECONDS / 1e3;
    update_needs_compaction(world);
    record_loaded_world(host->service, world);
    swap_result result = registry_swap(&host->service->worlds, NULL, &world->entry);
    hosted_world_release(world);
    return result == SWAP_DONE || budget_out_of_memory(host->budget);
}

bool load_world(host_context *host, const char *name, bool *exists) {
    item_reader in;
    storage_status status = item_reader_open(&in, host->service->storage, ITEM_WORLD, name);
    *exists = status != STORAGE_ABSENT;
    bool loaded = !*exists || (check_storage(host->budget, status) && adopt_world(host, name, &in));
    item_reader_close(&in);
    return loaded;
}

/* Without memory, it gives STORAGE_OK and no mesh. */
static storage_status read_mesh(api_storage *storage, const char *name, stored_mesh **mesh) {
    item_reader in;
    if (item_reader_open(&in, storage, ITEM_MESH, name) == STORAGE_OK) {
        col_status status = decode_mesh(name, &in, mesh);
        if (status == COL_OK) {
            (*mesh)->version = in.item.version;
            (*mesh)->end = in.item.end;
        } else if (status != COL_NO_MEMORY && in.status == STORAGE_OK) {
            in.status = STORAGE_DAMAGED;
        }
    }
    item_reader_close(&in);
    return in.status;
}

bool load_mesh(host_context *host, const char *name, stored_mesh *former) {
    stored_mesh *mesh = NULL;
    storage_status status = STORAGE_STALE;
    for (int tries = 0; status == STORAGE_STALE && tries < MOST_TRIES; tries++) {
        status = read_mesh(host->service->storage, name, &mesh);
    }
    bool loaded = status == STORAGE_ABSENT || (check_storage(host->budget, status) &&
                                               (mesh || budget_out_of_memory(host->budget)));
    holder_kind kind = service_holder_of_stored(host->service);
    loaded = loaded && (!mesh || admit_mesh(host, mesh, kind, former));
    if (loaded && (former || mesh)) {
        loaded = registry_swap(&host->service->meshes.meshes, (registry_entry *)former,
                               (registry_entry *)mesh) == SWAP_DONE ||
                 budget_out_of_memory(host->budget);
    }
    stored_mesh_release(mesh);
    return loaded;
}

static bool adopt_names(host_context *host, stored_mesh *mesh, item_reader *in) {
    shared_names *names = NULL;
    col_status status = decode_names(in, &names);
    if (status == COL_INVALID) {
        return in->status == STORAGE_STALE ||
               check_storage(host->budget, in->status == STORAGE_OK ? STORAGE_DAMAGED : in->status);
    }
    bool adopted = budget_check(host->budget, status) &&
                   holding_resize(host->budget, &mesh->held, stored_mesh_memory(mesh, names),
                                  HOLDER_LOADED, 0);
    if (adopted) {
        stored_mesh_rename(&host->service->meshes, mesh, names);
        mesh->end = in->item.end;
    }
    shared_names_release(names);
    return adopted;
}

/* If yet another change overtakes it, the mesh stays as it is until the next look. */
bool load_mesh_names(host_context *host, stored_mesh *mesh) {
    item_reader in;
    storage_status status =
        item_reader_open(&in, host->service->storage, ITEM_MESH, mesh->entry.name.text);
    bool has_news = status == STORAGE_OK && in.item.version == mesh->version &&
                    in.item.end != mesh->end && mesh->names;
    bool loaded = has_news ? adopt_names(host, mesh, &in)
                           : status == STORAGE_ABSENT || check_storage(host->budget, status);
    item_reader_close(&in);
    return loaded;
}

typedef struct start_up {
    host_context host;
    item_kind kind;
    name_key failed; /* empty until one does */
} start_up;

static bool load_listed(void *context, const storage_listing *listed) {
    const char *name = listed->name;
    start_up *self = context;
    bool exists = false;
    bool loaded = is_valid_name(name, strlen(name))
                      ? (self->kind == ITEM_MESH ? load_mesh(&self->host, name, NULL)
                                                 : load_world(&self->host, name, &exists))
                      : check_storage(self->host.budget, STORAGE_DAMAGED);
    if (!loaded) {
        self->failed = name_key_from(*name ? name : "?", *name ? strlen(name) : 1);
    }
    return loaded;
}

static bool load_all(api_service *service, item_kind kind, char *why, size_t why_size) {
    api_storage *storage = service->storage;
    request_budget budget = budget_without_limits();
    start_up self = {.host = {.service = service, .budget = &budget}, .kind = kind};
    const char *noun = kind == ITEM_MESH ? "mesh" : "world";
    storage_query all = {kind, load_listed, .context = &self};
    storage_status status = storage->list(storage, &all);
    if (*self.failed.text) {
        snprintf(why, why_size, "the %s `%s` cannot be loaded. %s", noun, self.failed.text,
                 budget.problem.detail);
    } else if (status != STORAGE_OK) {
        snprintf(why, why_size, "its list of items is damaged. Restore a backup.");
    }
    return status == STORAGE_OK && !*self.failed.text;
}

bool api_service_attach(api_service *service, api_storage *storage, char *why, size_t why_size) {
    service->storage = storage;
    return storage->shared || (load_all(service, ITEM_MESH, why, why_size) &&
                               load_all(service, ITEM_WORLD, why, why_size));
}
