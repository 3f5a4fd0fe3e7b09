/* The stored meshes, each held once however many worlds use it. */
#ifndef API_STATE_MESH_STORE_H
#define API_STATE_MESH_STORE_H

#include "api/formats/mesh_file.h"
#include "api/state/registry.h"
#include "collide.h"

/* Only `users` ever changes. */
typedef struct stored_mesh {
    registry_entry entry;
    col_shape shape;
    mesh_file_skip skipped[MESH_FILE_MAX_SKIPPED];
    size_t skipped_count;
    atomic_size_t users; /* worlds */
} stored_mesh;

typedef struct mesh_store {
    registry meshes;
    pthread_mutex_t use_lock; /* keeps a mesh from gaining a user while it is being swapped out */
} mesh_store;

void mesh_store_init(mesh_store *store);
void mesh_store_destroy(mesh_store *store);

/* Builds a mesh that is not yet in any store. */
col_status stored_mesh_create(const char *name, const mesh_file *file, col_work *work,
                              stored_mesh **mesh);
/* Takes NULL. */
void stored_mesh_release(stored_mesh *mesh);

/* Holds a mesh until its release; it may be replaced or deleted meanwhile. NULL if absent. */
stored_mesh *mesh_store_acquire(mesh_store *store, const char *name);
/* Holds a mesh, and keeps it from being replaced or deleted, until the use ends. NULL if absent. */
stored_mesh *mesh_store_use(mesh_store *store, const char *name);
void stored_mesh_end_use(stored_mesh *mesh);

/* As registry_swap, but refuses while `expected` has a user. Every change of mesh comes here. */
swap_result mesh_store_swap(mesh_store *store, stored_mesh *expected, stored_mesh *replacement);

#endif
