/* The stored meshes, each held once however many worlds use it. */
#ifndef API_HOSTING_STORED_MESH_H
#define API_HOSTING_STORED_MESH_H

#include "api/hosting/holdings.h"
#include "api/hosting/name_lock.h"
#include "api/hosting/registry.h"
#include "api/import/mesh_file.h"
#include "api/schema/name_slot.h"

/* Once it is in the store, only its names and the atomic members change. */
typedef struct stored_mesh {
    registry_entry entry;
    col_shape shape;   /* a mesh or a heightfield */
    name_slot *names;  /* the shape owns it; NULL for a heightfield */
    uint32_t checksum; /* of its geometry alone, the same on every node and after a restart */
    holding held;      /* among nothing until it is admitted */
    mesh_file_skip skipped[MESH_FILE_MAX_SKIPPED];
    size_t skipped_count;
    _Atomic int64_t version; /* in storage */
    atomic_size_t end;       /* of its bytes in shared storage, which new names move on */
    _Atomic double checked;  /* shared storage had this version at this steady time, or later */
    atomic_size_t users;     /* worlds */
    char texts[];            /* of `skipped` */
} stored_mesh;

typedef struct mesh_store {
    registry meshes;
    name_locks locks; /* keep a mesh from gaining a user while it is being swapped out */
} mesh_store;

void mesh_store_init(mesh_store *store);
void mesh_store_destroy(mesh_store *store);

/* Builds a mesh that is not yet in any store. It has `names`, and not the file's. */
col_status stored_mesh_create(const char *name, const mesh_file *file, shared_names *names,
                              col_work *work, stored_mesh **mesh);
/* The bytes that it holds, with `names` as its names. */
size_t stored_mesh_memory(const stored_mesh *mesh, const shared_names *names);
/* Worlds that use the mesh see the names at once. It needs the lock of the mesh's own name. */
void stored_mesh_rename(mesh_store *store, stored_mesh *mesh, shared_names *names);
/* Takes NULL. */
void stored_mesh_release(stored_mesh *mesh);

/* Ends one world's use of it, and that hold on it. */
void stored_mesh_end_use(stored_mesh *mesh);

#endif
