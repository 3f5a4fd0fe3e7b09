/* A node's row among the living, which it renews on a connection of its own. */
#ifndef SERVER_STORE_POSTGRES_HEARTBEAT_H
#define SERVER_STORE_POSTGRES_HEARTBEAT_H

#include "server/store/postgres/session.h"

enum { HEARTBEAT_MILLISECONDS = 500 };

/* Start one with `url` and `node` set, and the rest zero. Times are in milliseconds. */
typedef struct heartbeat {
    const char *url;
    int64_t node; /* new with each start */
    session session;
    uint64_t in_touch_since;
    _Atomic uint64_t in_touch_until; /* 0 before the first beat */
    _Atomic bool is_failing;
} heartbeat;

/* Says that the node is alive, and so are its worlds that are not durable. */
bool heartbeat_send(heartbeat *self, failure *why);
/* Frees the node's worlds at once, and closes the session. */
void heartbeat_end(heartbeat *self);

/* Any thread may ask these two. Whether a beat was committed within the length of a lease. */
bool heartbeat_is_recent(const heartbeat *self);
/* Whether none was, and the last one failed rather than being late. */
bool heartbeat_is_lost(const heartbeat *self);

#endif
