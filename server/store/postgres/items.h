/* The operations of api/storage.h on one session, for one node. */
#ifndef SERVER_STORE_POSTGRES_ITEMS_H
#define SERVER_STORE_POSTGRES_ITEMS_H

#include "api/storage.h"
#include "server/store/postgres/session.h"

storage_status postgres_write(session *self, int64_t node, storage_write *write);

/* What these return means nothing if the session has failed. */
storage_status postgres_open(session *self, int64_t node, item_kind kind, const char *name,
                             storage_item *item);
storage_status postgres_read(session *self, const storage_item *item, size_t start,
                             byte_buffer *out);
storage_status postgres_list(session *self, const storage_query *query);
storage_status postgres_find(session *self, item_kind kind, const char *name, storage_item *item);

/* One bounded chore. Returns whether there may be more. */
bool postgres_tidy(session *self);

#endif
