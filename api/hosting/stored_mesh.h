/* The stored meshes, each held once however many worlds use it. */
#ifndef API_HOSTING_STORED_MESH_H
#define API_HOSTING_STORED_MESH_H

#include "api/hosting/holdings.h"
#include "api/hosting/name_lock.h"
#include "api/hosting/registry.h"
#include "api/import/mesh_file.h"

/* Once it is in the store, only the atomic members change. */
typedef struct stored_mesh {
    registry_entry entry;
    col_shape shape;
    holding held; /* among nothing until it is admitted */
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

/* Ends one world's use of it, and that hold on it. */
void stored_mesh_end_use(stored_mesh *mesh);

#endif
