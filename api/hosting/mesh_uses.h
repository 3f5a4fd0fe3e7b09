/*
 * The stored meshes that one world's present bodies name. A use begins as soon as a body is read,
 * so the mesh cannot go before the change is committed. It needs the world's write lock.
 */
#ifndef API_HOSTING_MESH_USES_H
#define API_HOSTING_MESH_USES_H

#include "api/hosting/stored_mesh.h"

/* Start one as {.table_lock = PTHREAD_MUTEX_INITIALIZER}. */
typedef struct mesh_uses {
    pthread_mutex_t table_lock; /* held to change the table, for mesh_uses_include */
    name_table table;
    bool unsettled; /* some mesh may have no body */
} mesh_uses;

/* Borrows a mesh until the next settling. NULL if the world uses none of that name. */
stored_mesh *mesh_uses_find(const mesh_uses *uses, const char *name);
/* `index` is below the count of its table. */
stored_mesh *mesh_uses_at(const mesh_uses *uses, size_t index);
/* Takes over a use that has been counted in the mesh, even when it fails for lack of memory. */
bool mesh_uses_add(mesh_uses *uses, stored_mesh *mesh);
/* Counts the meshes of a body's record, which may be NULL, up (+1) or down (-1). */
void mesh_uses_count(mesh_uses *uses, const void *record, int step);
/* Writes the stored version of each mesh that a body names, and returns how many there are. */
size_t mesh_uses_versions(const mesh_uses *uses, int64_t *versions);
/* Ends the use of every mesh that no body names. */
void mesh_uses_settle(mesh_uses *uses);
void mesh_uses_clear(mesh_uses *uses);

/* This alone needs no lock of the world, so it never waits for a busy one. */
bool mesh_uses_include(mesh_uses *uses, const char *name);

#endif
