/* The sessions that a node's workers share. */
#ifndef SERVER_STORE_POSTGRES_POOL_H
#define SERVER_STORE_POSTGRES_POOL_H

#include "server/store/postgres/session.h"

#include <pthread.h>

enum { POOL_SIZE = 9 };

typedef struct pool {
    const char *url;
    session sessions[POOL_SIZE];
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    session *idle[POOL_SIZE];
    size_t idle_count;
    uint64_t rest_until; /* by uv_hrtime: the database was out of reach just now */
} pool;

void pool_init(pool *self, const char *url);
void pool_destroy(pool *self);

/* Waits for a session, and opens it. NULL if the database is out of reach. */
session *pool_borrow(pool *self);
/* Logs the session's failure, if any, and resets it. */
void pool_return(pool *self, session *borrowed);

#endif
