/* The embedded store. It reads everything through one connection, and then writes through another.
 */
#include "server/store/pieces.h"
#include "server/store/sqlite/committer.h"
#include "server/store/sqlite/folder.h"
#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct sqlite_store {
    store base;
    data_folder folder;
    sqlite3 *connection;
    committer *committer;
} sqlite_store;

static storage_status write_item(api_storage *storage, storage_write *write) {
    sqlite_store *self = (sqlite_store *)storage;
    return committer_write(self->committer, write) ? STORAGE_OK : STORAGE_FAILED;
}

/* NULL on failure, which sqlite3_step and sqlite3_finalize both take. */
static sqlite3_stmt *begin_query(api_storage *storage, const char *sql, item_kind kind,
                                 const char *name) {
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(((sqlite_store *)storage)->connection, sql, -1, &query, NULL) ==
        SQLITE_OK) {
        sqlite3_bind_int(query, 1, (int)kind);
    }
    if (query && name) {
        sqlite3_bind_text(query, 2, name, -1, SQLITE_STATIC);
    }
    return query;
}

static piece piece_in_row(sqlite3_stmt *query) {
    piece found = {.start = (size_t)sqlite3_column_int64(query, 1),
                   .checksum = (uint32_t)sqlite3_column_int64(query, 2),
                   .bytes = sqlite3_column_blob(query, 3)};
    found.size = found.bytes ? (size_t)sqlite3_column_bytes(query, 3) : 0;
    return found;
}

/* Only items that were listed are read, so one without pieces is damaged rather than absent. */
static storage_status read_item(api_storage *storage, item_kind kind, const char *name,
                                storage_item *item) {
    sqlite3_stmt *query =
        begin_query(storage,
                    "SELECT version, start, checksum, bytes FROM items JOIN pieces"
                    " USING (version) WHERE kind = ? AND name = ? ORDER BY start",
                    kind, name);
    piece_joiner joiner = {.item = item};
    storage_status status = STORAGE_OK;
    while (status == STORAGE_OK && sqlite3_step(query) == SQLITE_ROW) {
        item->version = sqlite3_column_int64(query, 0);
        status = join_piece(&joiner, piece_in_row(query));
    }
    bool whole = sqlite3_finalize(query) == SQLITE_OK && item->size > 0;
    return status == STORAGE_OK && !whole ? STORAGE_DAMAGED : status;
}

static storage_status list_items(api_storage *storage, const storage_query *wanted) {
    sqlite3_stmt *query = begin_query(
        storage, "SELECT name FROM items WHERE kind = ? ORDER BY name", wanted->kind, NULL);
    bool going = true;
    while (going && sqlite3_step(query) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(query, 0);
        going = wanted->visit(wanted->context, name ? name : "", NULL);
    }
    return query && sqlite3_finalize(query) == SQLITE_OK ? STORAGE_OK : STORAGE_DAMAGED;
}

static void close_store(store *closed) {
    sqlite_store *self = (sqlite_store *)closed;
    committer_stop(self->committer);
    sqlite3_close(self->connection);
    folder_close(&self->folder);
    free(self);
}

static bool load(sqlite_store *self, api_service *service, failure *why) {
    if (!folder_connect_to_read(&self->folder, &self->connection, why)) {
        return false;
    }
    failure cause;
    return api_service_attach(service, &self->base.storage, cause.text, sizeof cause.text) ||
           fail_with(why, "%s was left as it is, because %s", self->folder.database, cause.text);
}

static bool start_writing(sqlite_store *self, failure *why) {
    sqlite3_close(self->connection);
    self->connection = NULL;
    if (!folder_connect_to_write(&self->folder, &self->connection, why) ||
        !folder_migrate(&self->folder, self->connection, why)) {
        return false;
    }
    self->committer = committer_start(self->connection);
    return self->committer || fail_with(why, "cannot start writing to %s: %s",
                                        self->folder.database, sqlite3_errmsg(self->connection));
}

store *sqlite_store_open(const char *folder, api_service *service, failure *why) {
    sqlite_store *self = calloc(1, sizeof *self);
    if (!self) {
        fail_with(why, "out of memory");
        return NULL;
    }
    self->base.storage = (api_storage){.write = write_item, .read = read_item, .list = list_items};
    self->base.close = close_store;
    snprintf(self->base.place, sizeof self->base.place, "%s", folder);
    if (!folder_open(&self->folder, folder, why) || !load(self, service, why) ||
        !start_writing(self, why)) {
        close_store(&self->base);
        return NULL;
    }
    return &self->base;
}
