/* How long a request may hold a stop depends on who sent it. */
#include "server/http/draining.h"

#include "server/http/connection.h"

/* Enough for a client that is not stalled. */
enum { GRACE_MILLISECONDS = 1000 };

static bool is_within_grace(const event_loop *loop, uint64_t since) {
    return uv_now(&loop->uv) - since < GRACE_MILLISECONDS;
}

/* A writer has its usual deadlines. Players and readers lose nothing by asking again elsewhere. */
static bool keeps_server_open(const connection *peer) {
    bool is_under_way = peer->phase == PHASE_RECEIVING || peer->phase == PHASE_WORKING ||
                        peer->phase == PHASE_SENDING;
    if (!is_under_way || peer->is_late || peer->sender_scope == SCOPE_NONE) {
        return false;
    }
    return peer->sender_scope >= SCOPE_WRITE ||
           is_within_grace(peer->loop, peer->loop->draining_since);
}

static bool is_owed_reply(const connection *peer) {
    return connection_is_suspended(peer) ||
           (peer->phase == PHASE_SENDING && peer->sender_scope != SCOPE_NONE &&
            is_within_grace(peer->loop, peer->phase_began));
}

static bool any_connection(const event_loop *loop, bool (*matches)(const connection *peer)) {
    for (connection *each = LIST_FIRST(&loop->connections); each; each = LIST_NEXT(each, link)) {
        if (matches(each)) {
            return true;
        }
    }
    return false;
}

bool loop_has_drained(event_loop *loop) {
    if (!loop->is_ready_to_close && !any_connection(loop, keeps_server_open)) {
        loop->is_ready_to_close = true;
        loop->context->open_loops--;
    }
    return server_is_closing(loop->context) && !any_connection(loop, is_owed_reply);
}
