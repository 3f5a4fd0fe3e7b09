/* The tables that nodes share. docs/cluster.md describes them. */
#ifndef SERVER_STORE_POSTGRES_SCHEMA_H
#define SERVER_STORE_POSTGRES_SCHEMA_H

#include "api/storage.h"
#include "server/store/postgres/session.h"

/* Fragments of SQL about a row of collided_items. The database's clock alone times leases. */
#define GRANTED_UNTIL "clock_timestamp() + interval '2.2 s'"
#define HAS_LAPSED "lease_until <= clock_timestamp()"
#define DIED_WITH_ITS_NODE                                                                         \
    "(size = 0 AND " HAS_LAPSED " AND node NOT IN (SELECT node FROM collided_nodes))"
#define NOW_MILLISECONDS "(1000 * extract(epoch FROM clock_timestamp()))::bigint"
#define IDLE_MILLISECONDS "greatest(0, " NOW_MILLISECONDS " - changed)"
/* While a world is held, and always if it is not durable, its own node sees to its expiry. */
#define HAS_EXPIRED                                                                                \
    "(expires_after > 0 AND size > 0 AND " HAS_LAPSED " AND " IDLE_MILLISECONDS " >= "             \
    "expires_after)"
#define IS_GONE "(" DIED_WITH_ITS_NODE " OR " HAS_EXPIRED ")"
_Static_assert(GRANTED_MILLISECONDS == 2200, "GRANTED_UNTIL must agree");

/* Random and above 0, for a node, or a version. Fails the session without one. */
int64_t random_identity(session *self);

/* Creates the tables if there are none, migrates older ones, and refuses newer ones. */
bool schema_prepare(session *self, failure *why);

#endif
