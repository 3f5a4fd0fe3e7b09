/* The names that are held are a list, which is never longer than the number of threads. */
#include "api/hosting/name_lock.h"

#include <string.h>

void name_locks_init(name_locks *locks) {
    *locks = (name_locks){.lock = PTHREAD_MUTEX_INITIALIZER, .released = PTHREAD_COND_INITIALIZER};
}

void name_locks_destroy(name_locks *locks) {
    pthread_cond_destroy(&locks->released);
    pthread_mutex_destroy(&locks->lock);
}

/* The link that leads to the name, or else the list's last, empty link. */
static held_name **link_to(name_locks *locks, const char *name) {
    held_name **link = &locks->held;
    while (*link && strcmp((*link)->name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

bool name_lock(request_budget *budget, name_locks *locks, held_name *wanted) {
    pthread_mutex_lock(&locks->lock);
    while (budget->pace == API_PATIENT && *link_to(locks, wanted->name)) {
        pthread_cond_wait(&locks->released, &locks->lock);
    }
    held_name **link = link_to(locks, wanted->name);
    bool vacant = *link == NULL;
    if (vacant) {
        wanted->next = NULL;
        *link = wanted;
    }
    pthread_mutex_unlock(&locks->lock);
    return vacant || budget_decline(budget);
}

void name_unlock(name_locks *locks, held_name *held) {
    pthread_mutex_lock(&locks->lock);
    *link_to(locks, held->name) = held->next;
    pthread_cond_broadcast(&locks->released);
    pthread_mutex_unlock(&locks->lock);
}
