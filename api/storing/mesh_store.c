/* A registry of meshes that knows which are in use, and keeps in step with storage. */
#include "api/storing/mesh_store.h"

#include "api/hosting/recording.h"
#include "api/hosting/service.h"
#include "api/hosting/summaries.h"
#include "api/storing/loading.h"
#include "api/storing/mesh_format.h"
#include "api/storing/storage_problems.h"

#include <stdlib.h>
#include <string.h>

static stored_mesh *acquire_held(host_context *host, const char *name) {
    return (stored_mesh *)registry_acquire(&host->service->meshes.meshes, name);
}

static bool check_version(host_context *host, const char *name, stored_mesh *held) {
    api_storage *storage = host->service->storage;
    double asked = steady_time();
    storage_item stored = {0};
    storage_status status = storage->find(storage, ITEM_MESH, name, &stored);
    if (status != STORAGE_ABSENT && !check_storage(host->budget, status)) {
        return false;
    }
    bool is_other = stored.version != (held ? held->version : 0);
    if (is_other || (held && stored.end != held->end)) {
        double began = budget_begin_loading(host->budget);
        bool loaded = is_other ? load_mesh(host, name, held) : load_mesh_names(host, held);
        budget_end_loading(host->budget, began);
        return loaded;
    }
    if (held) {
        held->checked = asked;
    }
    return budget_spend(host->budget, WORK_PER_STORAGE_QUERY);
}

/* Another node may have changed the mesh. One look serves a whole request. It needs the name. */
static bool catch_up(host_context *host, const char *name) {
    if (!service_is_shared(host->service) || !is_valid_name(name, strlen(name))) {
        return true;
    }
    if (!budget_may_wait(host->budget)) {
        return false;
    }
    stored_mesh *held = acquire_held(host, name);
    bool current =
        (held && held->checked >= host->budget->began) || check_version(host, name, held);
    stored_mesh_release(held);
    return current;
}

static bool acquire_by_name(host_context *host, const char *name, bool using, stored_mesh **mesh) {
    name_locks *locks = &host->service->meshes.locks;
    held_name held = {.name = name};
    if (!name_lock(host->budget, locks, &held)) {
        return false;
    }
    bool current = catch_up(host, name);
    *mesh = current ? acquire_held(host, name) : NULL;
    if (*mesh && using) {
        atomic_fetch_add(&(*mesh)->users, 1);
    }
    name_unlock(locks, &held);
    return current;
}

bool mesh_store_acquire(host_context *host, const char *name, stored_mesh **mesh) {
    if (service_is_shared(host->service)) {
        return acquire_by_name(host, name, false, mesh);
    }
    *mesh = acquire_held(host, name);
    return true;
}

static bool begin_use(host_context *host, mesh_uses *uses, const char *name, stored_mesh **mesh) {
    *mesh = mesh_uses_find(uses, name);
    if (*mesh) {
        return true;
    }
    return acquire_by_name(host, name, true, mesh) &&
           (!*mesh || mesh_uses_add(uses, *mesh) || budget_out_of_memory(host->budget));
}

bool mesh_store_find(host_context *host, field value, const char *name, mesh_uses *uses,
                     col_shape *shape) {
    stored_mesh *mesh = NULL;
    if (!(uses ? begin_use(host, uses, name, &mesh) : mesh_store_acquire(host, name, &mesh))) {
        return false;
    }
    if (!mesh) {
        return refuse(value,
                      "is `%.64s`, and no stored mesh has that name. Upload it first, with "
                      "PUT /v1/meshes/{name}.",
                      name);
    }
    *shape = mesh->shape;
    bool is_noted = note_named_mesh(host, mesh) || budget_out_of_memory(host->budget);
    if (uses) {
        return is_noted;
    }
    col_shape_retain(shape);
    stored_mesh_release(mesh);
    return reader_own_shape(value.reader, shape) && is_noted;
}

bool stored_mesh_is_in_use(const host_context *host, const stored_mesh *mesh) {
    return !service_is_shared(host->service) && mesh && atomic_load(&mesh->users) > 0;
}

static storage_status write_mesh(api_storage *storage, storage_write *write, stored_mesh *mesh,
                                 const shared_names *names) {
    byte_buffer summary = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&summary);
    write_mesh_summary(&out, mesh);
    put_text(&summary, "");
    encoded_mesh encoded = encode_mesh(mesh, shared_names_view(names));
    storage_status status = STORAGE_FAILED;
    if (summary.state == BUFFER_OK && encoded.memory) {
        write->summary = summary.bytes;
        write->bytes = encoded.bytes;
        write->size = encoded.size;
        status = storage->write(storage, write);
    }
    if (status == STORAGE_OK) {
        mesh->version = write->version;
        mesh->end = write->start + write->size;
    }
    free(summary.bytes);
    free(encoded.memory);
    return status;
}

static swap_result result_of_write(host_context *host, storage_status status) {
    if (status == STORAGE_STALE || status == STORAGE_EXISTS) {
        host->budget->began = steady_time(); /* so that the next look asks storage again */
        return SWAP_RACED;
    }
    if (status == STORAGE_IN_USE) {
        return SWAP_IN_USE;
    }
    return check_storage(host->budget, status) ? SWAP_DONE : SWAP_FAILED;
}

static swap_result save_mesh(host_context *host, const stored_mesh *expected,
                             stored_mesh *replacement) {
    api_storage *storage = host->service->storage;
    storage_write write = {STORAGE_CREATE, ITEM_MESH, .name = host->name};
    if (expected) {
        write.action = replacement ? STORAGE_REWRITE : STORAGE_DELETE;
        write.version = expected->version;
    }
    if (!replacement) {
        return result_of_write(host, storage->write(storage, &write));
    }
    shared_names *names = name_slot_acquire(replacement->names);
    storage_status status = write_mesh(storage, &write, replacement, names);
    shared_names_release(names);
    return result_of_write(host, status);
}

/* Whether the path's name still stands for `expected`, which may be NULL. */
static bool is_held(host_context *host, const stored_mesh *expected) {
    stored_mesh *held = acquire_held(host, host->name);
    bool is_same = held == expected;
    stored_mesh_release(held);
    return is_same;
}

static swap_result swap_by_name(host_context *host, stored_mesh *expected,
                                stored_mesh *replacement) {
    registry *meshes = &host->service->meshes.meshes;
    bool raced = !is_held(host, expected);
    if (raced || stored_mesh_is_in_use(host, expected)) {
        return raced ? SWAP_RACED : SWAP_IN_USE;
    }
    if (!registry_reserve(meshes)) {
        return SWAP_NO_MEMORY;
    }
    swap_result result =
        host->service->storage ? save_mesh(host, expected, replacement) : SWAP_DONE;
    registry_swap_reserved(meshes, result == SWAP_DONE, (registry_entry *)expected,
                           (registry_entry *)replacement);
    return result;
}

swap_result mesh_store_swap(host_context *host, stored_mesh *expected, stored_mesh *replacement) {
    name_locks *locks = &host->service->meshes.locks;
    held_name held = {.name = host->name};
    if (!name_lock(host->budget, locks, &held)) {
        return SWAP_FAILED;
    }
    swap_result result = swap_by_name(host, expected, replacement);
    name_unlock(locks, &held);
    return result;
}

/* The whole mesh is written again, so an item never grows however often it is renamed. */
static swap_result save_names(host_context *host, stored_mesh *mesh, const shared_names *names) {
    api_storage *storage = host->service->storage;
    storage_write write = {STORAGE_REWRITE, ITEM_MESH, host->name, .version = mesh->version};
    if (storage->shared) {
        write.action = STORAGE_AMEND;
        write.start = mesh->end;
    }
    return result_of_write(host, write_mesh(storage, &write, mesh, names));
}

static swap_result rename_held(host_context *host, stored_mesh *mesh, shared_names *names) {
    size_t bytes_before = mesh->held.present;
    if (!holding_resize(host->budget, &mesh->held, stored_mesh_memory(mesh, names), HOLDER_NEW,
                        0)) {
        return SWAP_FAILED;
    }
    swap_result result = host->service->storage ? save_names(host, mesh, names) : SWAP_DONE;
    if (result == SWAP_DONE) {
        stored_mesh_rename(&host->service->meshes, mesh, names);
    } else {
        holding_set(&mesh->held, bytes_before);
    }
    return result;
}

swap_result mesh_store_rename(host_context *host, stored_mesh *mesh, shared_names *names) {
    name_locks *locks = &host->service->meshes.locks;
    held_name held = {.name = host->name};
    if (!name_lock(host->budget, locks, &held)) {
        return SWAP_FAILED;
    }
    swap_result result = is_held(host, mesh) ? rename_held(host, mesh, names) : SWAP_RACED;
    name_unlock(locks, &held);
    return result;
}

bool check_mesh_swap(host_context *host, swap_result result) {
    if (result == SWAP_IN_USE) {
        return budget_fail(host->budget, PROBLEM_MESH_IN_USE,
                           "A world has a body that uses the mesh `%s`. Remove those bodies or "
                           "worlds first, or upload the new mesh under another name.",
                           host->name);
    }
    return result == SWAP_NO_MEMORY ? budget_out_of_memory(host->budget) : result != SWAP_FAILED;
}
