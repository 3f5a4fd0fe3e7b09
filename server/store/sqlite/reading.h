/* The queries of api/storage.h, for a database that nothing is writing to, in either format. */
#ifndef SERVER_STORE_SQLITE_READING_H
#define SERVER_STORE_SQLITE_READING_H

#include "api/storage.h"

#include <sqlite3.h>

/* Only items that were listed are opened, so one without pieces is damaged rather than absent. */
storage_status sqlite_open_item(sqlite3 *connection, item_kind kind, const char *name,
                                storage_item *item);
storage_status sqlite_read_item(sqlite3 *connection, const storage_item *item, size_t start,
                                byte_buffer *out);
storage_status sqlite_list_items(sqlite3 *connection, const storage_query *wanted);

#endif
