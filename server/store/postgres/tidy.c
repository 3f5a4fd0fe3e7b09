/* Deletes what no request waits for. Any node may, so none of it waits for a lock. */
#include "server/store/postgres/items.h"
#include "server/store/postgres/schema.h"

static bool delete_expired_world(session *self) {
    return session_query(self,
                         "DELETE FROM collided_items WHERE id = (SELECT id FROM collided_items"
                         " WHERE " HAS_EXPIRED " LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id",
                         NULL);
}

/* Each row of litter stands for the next 1 MiB or less of a head that has been dropped. */
static bool delete_litter(session *self) {
    return session_query(
        self,
        "WITH taken AS (DELETE FROM collided_litter WHERE (item, before) = (SELECT item, before"
        " FROM collided_litter ORDER BY item, before LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING *),"
        " dropped AS (DELETE FROM collided_pieces WHERE ctid = ANY (ARRAY(SELECT ctid"
        " FROM collided_pieces WHERE item = (SELECT item FROM taken)"
        " AND start < (SELECT before FROM taken) FOR UPDATE SKIP LOCKED)))"
        " SELECT FROM taken",
        NULL);
}

bool postgres_tidy(session *self) {
    bool expired = delete_expired_world(self);
    return delete_litter(self) || expired;
}
