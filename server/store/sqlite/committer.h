/*
 * The one thread that writes to the database. All that has come in while it was busy goes into the
 * next transaction, so many worlds share one wait for the disk.
 */
#ifndef SERVER_STORE_SQLITE_COMMITTER_H
#define SERVER_STORE_SQLITE_COMMITTER_H

#include "api/storage.h"

#include <sqlite3.h>

typedef struct committer committer;

/* The connection is the committer's alone until it stops. NULL on failure. */
committer *committer_start(sqlite3 *connection);
/* Takes NULL. */
void committer_stop(committer *self);

/* Waits until the write is on disk, or has failed and left no trace. */
bool committer_write(committer *self, storage_write *write);

#endif
