/* Loads one item on demand, or all of them at the start. */
#include "api/storing/loading.h"

#include "api/hosting/service.h"
#include "api/storing/lease.h"
#include "api/storing/mesh_format.h"
#include "api/storing/saving.h"
#include "api/storing/storage_problems.h"
#include "api/storing/world_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static byte_reader reader_of(const byte_buffer *bytes) {
    return (byte_reader){bytes->bytes ? bytes->bytes : "", bytes->size, false};
}

static storage_status read_whole(api_storage *storage, item_kind kind, const char *name,
                                 storage_item *item, byte_buffer *bytes) {
    storage_status status = storage->open(storage, kind, name, item);
    while (status == STORAGE_OK && item->first + bytes->size < item->end) {
        status = storage->read(storage, item, item->first + bytes->size, bytes);
        status = bytes->state == BUFFER_OK ? status : STORAGE_FAILED;
    }
    return status;
}

/* What the decoder refused is storage's fault, not the request's. */
static bool blame_storage(host_context *host) {
    host->budget->spoiled = true;
    problem_code code = host->budget->problem.code;
    if (code == PROBLEM_OVERLOADED || code == PROBLEM_STORAGE_FAILED) {
        return false;
    }
    api_problem cause = host->budget->problem;
    return budget_fail(host->budget, PROBLEM_STORAGE_FAILED,
                       "What is stored for it is damaged: %.400s Restore a backup.", cause.detail);
}

static bool adopt_world(host_context *host, const char *name, const storage_item *item,
                        const byte_buffer *bytes, double asked) {
    hosted_world *world = NULL;
    size_t snapshot_size = 0;
    if (!decode_world(host, name, reader_of(bytes), &world, &snapshot_size)) {
        return blame_storage(host);
    }
    world->place.version = item->version;
    world->place.size = item->end;
    world->place.lease_end = asked + GRANTED_MILLISECONDS / 1e3;
    plan_compaction(world, snapshot_size);
    swap_result result = registry_swap(&host->service->worlds, NULL, &world->entry);
    hosted_world_release(world);
    return result == SWAP_DONE || budget_out_of_memory(host->budget);
}

bool load_world(host_context *host, const char *name, bool *exists) {
    api_storage *storage = host->service->storage;
    storage_item item = {0};
    byte_buffer bytes = {.limit = SIZE_MAX};
    double asked = lease_clock();
    storage_status status = read_whole(storage, ITEM_WORLD, name, &item, &bytes);
    *exists = status != STORAGE_ABSENT;
    bool loaded = !*exists || (check_storage(host->budget, status) &&
                               adopt_world(host, name, &item, &bytes, asked));
    free(bytes.bytes);
    return loaded;
}

static bool build_mesh(host_context *host, const char *name, const storage_item *item,
                       const byte_buffer *bytes, stored_mesh **mesh) {
    col_status status = decode_mesh(name, reader_of(bytes), mesh);
    if (status == COL_OK) {
        (*mesh)->version = item->version;
    }
    return status == COL_INVALID ? check_storage(host->budget, STORAGE_DAMAGED)
                                 : budget_check(host->budget, status);
}

bool load_mesh(host_context *host, const char *name, stored_mesh *former) {
    api_storage *storage = host->service->storage;
    storage_item item = {0};
    byte_buffer bytes = {.limit = SIZE_MAX};
    stored_mesh *mesh = NULL;
    storage_status status = read_whole(storage, ITEM_MESH, name, &item, &bytes);
    bool loaded = status == STORAGE_ABSENT || (check_storage(host->budget, status) &&
                                               build_mesh(host, name, &item, &bytes, &mesh));
    free(bytes.bytes);
    if (loaded && (former || mesh)) {
        loaded = registry_swap(&host->service->meshes.meshes, (registry_entry *)former,
                               (registry_entry *)mesh) == SWAP_DONE ||
                 budget_out_of_memory(host->budget);
    }
    stored_mesh_release(mesh);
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
