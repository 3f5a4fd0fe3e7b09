/* A registry of meshes that knows which are in use. */
#include "api/state/mesh_store.h"

#include <stdlib.h>
#include <string.h>

void mesh_store_init(mesh_store *store) {
    *store = (mesh_store){.use_lock = PTHREAD_MUTEX_INITIALIZER};
    registry_init(&store->meshes);
}

void mesh_store_destroy(mesh_store *store) {
    registry_destroy(&store->meshes);
    pthread_mutex_destroy(&store->use_lock);
}

static void destroy_mesh(registry_entry *entry) {
    stored_mesh *mesh = (stored_mesh *)entry;
    col_shape_release(&mesh->shape);
    free(mesh);
}

col_status stored_mesh_create(const char *name, const mesh_file *file, col_work *work,
                              stored_mesh **mesh) {
    stored_mesh *made = malloc(sizeof *made);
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
    memcpy(made->skipped, file->skipped, sizeof made->skipped);
    made->skipped_count = file->skipped_count;
    atomic_init(&made->users, 0);
    *mesh = made;
    return COL_OK;
}

void stored_mesh_release(stored_mesh *mesh) {
    entry_release((registry_entry *)mesh);
}

stored_mesh *mesh_store_acquire(mesh_store *store, const char *name) {
    return (stored_mesh *)registry_acquire(&store->meshes, name);
}

stored_mesh *mesh_store_use(mesh_store *store, const char *name) {
    pthread_mutex_lock(&store->use_lock);
    stored_mesh *mesh = mesh_store_acquire(store, name);
    if (mesh) {
        atomic_fetch_add(&mesh->users, 1);
    }
    pthread_mutex_unlock(&store->use_lock);
    return mesh;
}

void stored_mesh_end_use(stored_mesh *mesh) {
    atomic_fetch_sub(&mesh->users, 1);
    stored_mesh_release(mesh);
}

swap_result mesh_store_swap(mesh_store *store, stored_mesh *expected, stored_mesh *replacement) {
    swap_result result = SWAP_IN_USE;
    pthread_mutex_lock(&store->use_lock);
    if (!expected || atomic_load(&expected->users) == 0) {
        result = registry_swap(&store->meshes, (registry_entry *)expected,
                               (registry_entry *)replacement);
    }
    pthread_mutex_unlock(&store->use_lock);
    return result;
}
