/*
 * Locks on names, which need not stand for anything yet. One is held while an item is written to
 * storage or read from it, and until memory agrees. A thread takes a world's name before the
 * world's own lock, and a mesh's name after both.
 */
#ifndef API_HOSTING_NAME_LOCK_H
#define API_HOSTING_NAME_LOCK_H

#include "api/wire/budget.h"

#include <pthread.h>

/* It lives on its holder's stack. */
typedef struct held_name {
    const char *name;
    struct held_name *next;
} held_name;

typedef struct name_locks {
    pthread_mutex_t lock;
    pthread_cond_t released;
    held_name *held;
} name_locks;

void name_locks_init(name_locks *locks);
void name_locks_destroy(name_locks *locks);

/* Fails only for a quick request, which does not wait. */
bool name_lock(request_budget *budget, name_locks *locks, held_name *wanted);
void name_unlock(name_locks *locks, held_name *held);

#endif
