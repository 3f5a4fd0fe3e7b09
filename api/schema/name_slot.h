/*
 * The names of a stored mesh. They may be replaced while queries use the mesh, and the past of a
 * world may keep the mesh after it is deleted. So the core's mesh itself owns the slot they are in.
 */
#ifndef API_SCHEMA_NAME_SLOT_H
#define API_SCHEMA_NAME_SLOT_H

#include "api/import/mesh_names.h"

#include <stdatomic.h>

/* One version of a mesh's names. It never changes. NULL stands for none throughout. */
typedef struct shared_names {
    atomic_size_t holders;
    mesh_names names;
} shared_names;

/* Takes over `names` and leaves them empty, unless it fails for lack of memory. */
bool shared_names_create(mesh_names *names, shared_names **made);
shared_names *shared_names_retain(shared_names *shared);
void shared_names_release(shared_names *shared);
/* Empty ones for NULL. */
const mesh_names *shared_names_view(const shared_names *shared);

typedef struct name_slot name_slot;

/* Gives an empty slot to a mesh that is not yet in use. NULL without memory. */
name_slot *name_slot_attach(col_mesh *mesh);
/* The slot of the mesh that was met, or NULL. */
name_slot *name_slot_of(const col_piece *piece);

/* Any thread may call these two. The first takes NULL, and its caller owes a release. */
shared_names *name_slot_acquire(name_slot *slot);
void name_slot_replace(name_slot *slot, shared_names *names);

#endif
