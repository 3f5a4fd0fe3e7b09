/* The stored meshes, each held once however many worlds use it. */
#ifndef API_STORING_MESH_STORE_H
#define API_STORING_MESH_STORE_H

#include "api/import/mesh_file.h"
#include "api/hosting/name_lock.h"
#include "api/hosting/registry.h"
#include "collide.h"

/* Once it is in the store, only the atomic members change. */
typedef struct stored_mesh {
    registry_entry entry;
    col_shape shape;
    mesh_file_skip skipped[MESH_FILE_MAX_SKIPPED];
    size_t skipped_count;
    int64_t version;        /* in storage */
    _Atomic double checked; /* shared storage had this version at this steady time, or later */
    atomic_size_t users;    /* worlds */
    char texts[];           /* of `skipped` */
} stored_mesh;

typedef struct mesh_store {
    registry meshes;
    name_locks names; /* keep a mesh from gaining a user while it is being swapped out */
} mesh_store;

void mesh_store_init(mesh_store *store);
void mesh_store_destroy(mesh_store *store);

/* Builds a mesh that is not yet in any store. */
col_status stored_mesh_create(const char *name, const mesh_file *file, col_work *work,
                              stored_mesh **mesh);
/* Takes NULL. */
void stored_mesh_release(stored_mesh *mesh);

/* Holds a mesh until its release; it may be replaced or deleted meanwhile. NULL if absent. */
bool mesh_store_acquire(api_call *call, const char *name, stored_mesh **mesh);
/* Holds a mesh, and keeps it from being replaced or deleted, until the use ends. NULL if absent. */
bool mesh_store_use(api_call *call, const char *name, stored_mesh **mesh);
void stored_mesh_end_use(stored_mesh *mesh);
/* Always false with shared storage, which alone can tell, and does so in the swap. */
bool stored_mesh_is_in_use(const api_call *call, const stored_mesh *mesh);

/*
 * As registry_swap for the path's mesh, but saves the change first, and refuses while `expected`
 * has a user. Every change of mesh comes here.
 */
swap_result mesh_store_swap(api_call *call, stored_mesh *expected, stored_mesh *replacement);

#endif
