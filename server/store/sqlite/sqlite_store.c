/* The embedded store. It loads everything through one connection, then writes through another. */
#include "server/store/sqlite/committer.h"
#include "server/store/sqlite/folder.h"
#include "server/store/sqlite/reading.h"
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

static storage_status open_item(api_storage *storage, item_kind kind, const char *name,
                                storage_item *item) {
    return sqlite_open_item(((sqlite_store *)storage)->connection, kind, name, item);
}

static storage_status read_item(api_storage *storage, const storage_item *item, size_t start,
                                byte_buffer *out) {
    return sqlite_read_item(((sqlite_store *)storage)->connection, item, start, out);
}

static storage_status list_items(api_storage *storage, const storage_query *wanted) {
    return sqlite_list_items(((sqlite_store *)storage)->connection, wanted);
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
    self->base.storage = (api_storage){
        .write = write_item, .open = open_item, .read = read_item, .list = list_items};
    self->base.close = close_store;
    snprintf(self->base.place, sizeof self->base.place, "%s", folder);
    if (!folder_open(&self->folder, folder, why) || !load(self, service, why) ||
        !start_writing(self, why)) {
        close_store(&self->base);
        return NULL;
    }
    return &self->base;
}
