/* A registry of meshes that knows which are in use, and keeps in step with storage. */
#include "api/storing/mesh_store.h"

#include "api/hosting/service.h"
#include "api/storing/loading.h"
#include "api/storing/mesh_format.h"
#include "api/hosting/summaries.h"

#include <stdlib.h>
#include <string.h>

void mesh_store_init(mesh_store *store) {
    registry_init(&store->meshes);
    name_locks_init(&store->names);
}

void mesh_store_destroy(mesh_store *store) {
    registry_destroy(&store->meshes);
    name_locks_destroy(&store->names);
}

static void destroy_mesh(registry_entry *entry) {
    stored_mesh *mesh = (stored_mesh *)entry;
    col_shape_release(&mesh->shape);
    free(mesh);
}

static size_t size_of_texts(const mesh_file *file) {
    size_t size = 0;
    for (size_t i = 0; i < file->skipped_count; i++) {
        size += strlen(file->skipped[i].what) + strlen(file->skipped[i].why) + 2;
    }
    return size;
}

static void copy_skipped(stored_mesh *mesh, const mesh_file *file) {
    char *next = mesh->texts;
    for (size_t i = 0; i < file->skipped_count; i++) {
        const mesh_file_skip *skip = &file->skipped[i];
        char *why = stpcpy(next, skip->what) + 1;
        mesh->skipped[i] = (mesh_file_skip){next, why, skip->count};
        next = stpcpy(why, skip->why) + 1;
    }
    mesh->skipped_count = file->skipped_count;
}

col_status stored_mesh_create(const char *name, const mesh_file *file, col_work *work,
                              stored_mesh **mesh) {
    stored_mesh *made = calloc(1, sizeof *made + size_of_texts(file));
    if (!made) {
        return COL_NO_MEMORY;
    }
    col_status status = col_mesh_create(file->vertices, file->vertex_count, file->indices,
                                        file->triangle_count, work, &made->shape);
    if (status != COL_OK) {
        free(made);
        return status;
    }
    entry_init(&made->entry, name, destroy_mesh);
    copy_skipped(made, file);
    *mesh = made;
    return COL_OK;
}

void stored_mesh_release(stored_mesh *mesh) {
    entry_release((registry_entry *)mesh);
}

static stored_mesh *acquire_held(api_call *call, const char *name) {
    return (stored_mesh *)registry_acquire(&call->service->meshes.meshes, name);
}

static bool check_version(api_call *call, const char *name, stored_mesh *held) {
    api_storage *storage = call->service->storage;
    double asked = steady_time();
    int64_t version = 0;
    storage_status status = storage->find(storage, ITEM_MESH, name, &version);
    if (status != STORAGE_ABSENT && !call_check_storage(call, status)) {
        return false;
    }
    if (version != (held ? held->version : 0)) {
        bool loaded = load_mesh(call, name, held);
        call->deadline += steady_time() - asked; /* loading is not the request's work */
        return loaded;
    }
    if (held) {
        held->checked = asked;
    }
    return call_spend(call, WORK_PER_STORAGE_QUERY);
}

/* Another node may have changed the mesh. One look serves a whole request. It needs the name. */
static bool catch_up(api_call *call, const char *name) {
    if (!service_is_shared(call->service) || !is_valid_name(name, strlen(name))) {
        return true;
    }
    if (!call_may_wait(call)) {
        return false;
    }
    stored_mesh *held = acquire_held(call, name);
    bool current = (held && held->checked >= call->began) || check_version(call, name, held);
    stored_mesh_release(held);
    return current;
}

static bool acquire_by_name(api_call *call, const char *name, bool using, stored_mesh **mesh) {
    name_locks *names = &call->service->meshes.names;
    held_name held = {.name = name};
    if (!name_lock(call, names, &held)) {
        return false;
    }
    bool current = catch_up(call, name);
    *mesh = current ? acquire_held(call, name) : NULL;
    if (*mesh && using) {
        atomic_fetch_add(&(*mesh)->users, 1);
    }
    name_unlock(names, &held);
    return current;
}

bool mesh_store_acquire(api_call *call, const char *name, stored_mesh **mesh) {
    if (service_is_shared(call->service)) {
        return acquire_by_name(call, name, false, mesh);
    }
    *mesh = acquire_held(call, name);
    return true;
}

bool mesh_store_use(api_call *call, const char *name, stored_mesh **mesh) {
    return acquire_by_name(call, name, true, mesh);
}

void stored_mesh_end_use(stored_mesh *mesh) {
    atomic_fetch_sub(&mesh->users, 1);
    stored_mesh_release(mesh);
}

bool stored_mesh_is_in_use(const api_call *call, const stored_mesh *mesh) {
    return !service_is_shared(call->service) && mesh && atomic_load(&mesh->users) > 0;
}

static storage_status write_mesh(api_storage *storage, storage_write *write, stored_mesh *mesh) {
    json_writer encoded = {.limit = SIZE_MAX};
    write_mesh_summary(&encoded, mesh);
    put_text(&encoded, "");
    size_t summary_size = encoded.size;
    encode_mesh(&encoded, mesh);
    storage_status status = STORAGE_FAILED;
    if (encoded.state == WRITER_OK) {
        write->summary = encoded.bytes;
        write->bytes = encoded.bytes + summary_size;
        write->size = encoded.size - summary_size;
        status = storage->write(storage, write);
        mesh->version = write->version;
    }
    free(encoded.bytes);
    return status;
}

static swap_result save_mesh(api_call *call, const stored_mesh *expected,
                             stored_mesh *replacement) {
    api_storage *storage = call->service->storage;
    storage_write write = {STORAGE_CREATE, ITEM_MESH, .name = call->name};
    if (expected) {
        write.action = replacement ? STORAGE_REWRITE : STORAGE_DELETE;
        write.version = expected->version;
    }
    storage_status status =
        replacement ? write_mesh(storage, &write, replacement) : storage->write(storage, &write);
    if (status == STORAGE_STALE || status == STORAGE_EXISTS) {
        call->began = steady_time(); /* so that the next look asks storage again */
        return SWAP_RACED;
    }
    if (status == STORAGE_IN_USE) {
        return SWAP_IN_USE;
    }
    return call_check_storage(call, status) ? SWAP_DONE : SWAP_FAILED;
}

static swap_result swap_by_name(api_call *call, stored_mesh *expected, stored_mesh *replacement) {
    registry *meshes = &call->service->meshes.meshes;
    stored_mesh *held = acquire_held(call, call->name);
    bool raced = held != expected;
    stored_mesh_release(held);
    if (raced || stored_mesh_is_in_use(call, expected)) {
        return raced ? SWAP_RACED : SWAP_IN_USE;
    }
    if (!registry_reserve(meshes)) {
        return SWAP_NO_MEMORY;
    }
    swap_result result =
        call->service->storage ? save_mesh(call, expected, replacement) : SWAP_DONE;
    registry_swap_reserved(meshes, result == SWAP_DONE, (registry_entry *)expected,
                           (registry_entry *)replacement);
    return result;
}

swap_result mesh_store_swap(api_call *call, stored_mesh *expected, stored_mesh *replacement) {
    name_locks *names = &call->service->meshes.names;
    held_name held = {.name = call->name};
    if (!name_lock(call, names, &held)) {
        return SWAP_FAILED;
    }
    swap_result result = swap_by_name(call, expected, replacement);
    name_unlock(names, &held);
    return result;
}
