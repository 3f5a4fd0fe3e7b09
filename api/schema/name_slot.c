/* The lock is held only to count a holder or to swap, so even an event loop may wait for it. */
#include "api/schema/name_slot.h"

#include <pthread.h>
#include <stdlib.h>

struct name_slot {
    pthread_mutex_t lock;
    shared_names *_Atomic current; /* so that a mesh without names needs no lock */
};

bool shared_names_create(mesh_names *names, shared_names **made) {
    *made = NULL;
    if (mesh_names_are_empty(names)) {
        return true;
    }
    *made = malloc(sizeof **made);
    if (!*made) {
        return false;
    }
    atomic_init(&(*made)->holders, 1);
    (*made)->names = *names;
    *names = (mesh_names){0};
    return true;
}

shared_names *shared_names_retain(shared_names *shared) {
    if (shared) {
        atomic_fetch_add(&shared->holders, 1);
    }
    return shared;
}

void shared_names_release(shared_names *shared) {
    if (shared && atomic_fetch_sub(&shared->holders, 1) == 1) {
        mesh_names_free(&shared->names);
        free(shared);
    }
}

const mesh_names *shared_names_view(const shared_names *shared) {
    static const mesh_names none = {0};
    return shared ? &shared->names : &none;
}

static void destroy_slot(void *data) {
    name_slot *slot = data;
    shared_names_release(slot->current);
    pthread_mutex_destroy(&slot->lock);
    free(slot);
}

name_slot *name_slot_attach(col_mesh *mesh) {
    name_slot *slot = malloc(sizeof *slot);
    if (!slot) {
        return NULL;
    }
    pthread_mutex_init(&slot->lock, NULL);
    atomic_init(&slot->current, NULL);
    if (col_mesh_set_data(mesh, slot, destroy_slot) != COL_OK) {
        destroy_slot(slot);
        return NULL;
    }
    return slot;
}

name_slot *name_slot_of(const col_piece *piece) {
    return col_piece_mesh_data(piece);
}

shared_names *name_slot_acquire(name_slot *slot) {
    if (!slot || !slot->current) {
        return NULL;
    }
    pthread_mutex_lock(&slot->lock);
    shared_names *names = shared_names_retain(slot->current);
    pthread_mutex_unlock(&slot->lock);
    return names;
}

void name_slot_replace(name_slot *slot, shared_names *names) {
    pthread_mutex_lock(&slot->lock);
    shared_names *former = atomic_exchange(&slot->current, shared_names_retain(names));
    pthread_mutex_unlock(&slot->lock);
    shared_names_release(former);
}
