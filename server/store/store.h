/* Where worlds and meshes are kept: SQLite in the data folder, or a PostgreSQL that nodes share. */
#ifndef SERVER_STORE_STORE_H
#define SERVER_STORE_STORE_H

#include "api/storage.h"
#include "server/failure.h"

#include <limits.h>

typedef struct store {
    api_storage storage;
    char place[PATH_MAX]; /* for the log: the folder, or the database without its credentials */
    /* For any thread, and it never waits. NULL if the store cannot be out of reach. */
    bool (*is_in_reach)(const struct store *asked);
    /* Stops the store's threads and frees it. No request may be in flight. */
    void (*close)(struct store *closed);
} store;

/* Both attach a new service to the store, which is to be closed before the service goes. */
store *sqlite_store_open(const char *folder, api_service *service, failure *why);
store *postgres_store_open(const char *url, api_service *service, failure *why);

/* For a service that is attached to none, and so keeps all in memory. */
store *store_of_nothing(void);

/* Logs when writes begin to fail, and when they succeed again. `cause` is NULL for a success. */
void store_report(const char *cause);

#endif
