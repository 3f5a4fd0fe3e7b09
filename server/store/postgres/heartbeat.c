/*
 * A node that is cut off looks just like one that has died, so it is given time to come back. Only
 * a node that has itself been in touch for a while strikes it off: when the database was away, all
 * were silent, and the first one back must not take the others for dead.
 */
#include "server/store/postgres/heartbeat.h"

#include "server/store/postgres/schema.h"

#include <uv.h>

enum {
    LONGEST_ABSENCE_MILLISECONDS = 15000,
    RECONNECTING_MILLISECONDS = 5000, /* more than others need, once the database is back */
    NANOSECONDS_IN_A_MILLISECOND = 1000 * 1000
};

static uint64_t now_in_milliseconds(void) {
    return uv_hrtime() / NANOSECONDS_IN_A_MILLISECOND;
}

bool heartbeat_is_recent(const heartbeat *self) {
    return now_in_milliseconds() < self->in_touch_until;
}

bool heartbeat_is_lost(const heartbeat *self) {
    return self->is_failing && !heartbeat_is_recent(self);
}

static bool announce(heartbeat *self) {
    return session_open(&self->session, self->url) &&
           session_query(&self->session,
                         "INSERT INTO collided_nodes VALUES ($1, " GRANTED_UNTIL ")"
                         " ON CONFLICT (node) DO UPDATE SET alive_until = excluded.alive_until"
                         " RETURNING node",
                         (parameter[]){number_parameter(self->node), {0}});
}

/* Timed by this node's own row, so that a statement which arrives late does no harm. */
static void strike_off_the_silent(heartbeat *self) {
    static const char SQL[] =
        "DELETE FROM collided_nodes WHERE node IN (SELECT node FROM collided_nodes"
        " WHERE alive_until + $2::bigint * interval '1 ms' <"
        " (SELECT alive_until FROM collided_nodes WHERE node = $1) FOR UPDATE SKIP LOCKED)";
    parameter values[] = {
        number_parameter(self->node), number_parameter(LONGEST_ABSENCE_MILLISECONDS), {0}};
    session_query(&self->session, SQL, values);
}

static void note_contact(heartbeat *self) {
    uint64_t now = now_in_milliseconds();
    if (now >= self->in_touch_until) {
        self->in_touch_since = now;
    }
    self->in_touch_until = now + GRANTED_MILLISECONDS;
    if (now - self->in_touch_since >= RECONNECTING_MILLISECONDS) {
        strike_off_the_silent(self);
    }
}

bool heartbeat_send(heartbeat *self, failure *why) {
    bool announced = announce(self);
    if (announced) {
        note_contact(self);
    } else {
        *why = self->session.why;
    }
    self->is_failing = !announced;
    session_reset(&self->session);
    return announced;
}

void heartbeat_end(heartbeat *self) {
    if (self->in_touch_until > 0 && self->session.connection) {
        session_query(&self->session,
                      "WITH node AS (DELETE FROM collided_nodes WHERE node = $1),"
                      " fleeting AS (DELETE FROM collided_items WHERE node = $1 AND size = 0)"
                      " UPDATE collided_items SET lease_until = '-infinity'"
                      " WHERE node = $1 AND size > 0 AND NOT " HAS_LAPSED,
                      (parameter[]){number_parameter(self->node), {0}});
    }
    session_close(&self->session);
}
