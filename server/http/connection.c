/*
 * Holds connections to deadlines. A deadline is fixed when a phase starts, so a client that
 * trickles bytes gains nothing over a silent one.
 */
#include "server/http/connection.h"

#include "server/http/connection_limit.h"
#include "server/http/download.h"
#include "server/http/handshake.h"
#include "server/http/stream.h"
#include "server/log.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* For a client that is only there to hear a refusal. */
static const double SECONDS_OF_GRACE = 2;

void connection_cut_off(connection *peer) {
    shutdown(peer->socket, SHUT_RDWR);
}

connection *connection_open(event_loop *loop, struct MHD_Connection *handle) {
    int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection *peer = malloc(sizeof *peer);
    if (!peer) {
        shutdown(socket, SHUT_RDWR);
        return NULL;
    }
    *peer = (connection){.loop = loop, .handle = handle, .socket = socket};
    connection_limit_enter(peer);
    LIST_INSERT_HEAD(&loop->connections, peer, link);
    connection_enter(peer, PHASE_NEW);
    if (loop->context->tls.key) {
        handshake_watch(peer);
    }
    return peer;
}

static double seconds_allowed(const connection *peer) {
    const server_options *options = peer->loop->context->options;
    if (peer->slot != SLOT_OWN || peer->phase == PHASE_LINGERING) {
        return SECONDS_OF_GRACE;
    }
    return peer->phase == PHASE_IDLE ? options->idle_seconds : options->request_seconds;
}

bool connection_is_suspended(const connection *peer) {
    return peer->phase == PHASE_WORKING || peer->phase == PHASE_AWAITING;
}

void connection_enter(connection *peer, connection_phase phase) {
    peer->phase = phase;
    peer->phase_began = uv_now(&peer->loop->uv);
    peer->was_patrolled = false;
    peer->deadline = connection_is_suspended(peer)
                         ? UINT64_MAX
                         : peer->phase_began + (uint64_t)(1000 * seconds_allowed(peer));
}

void connection_address(const connection *peer, char *text, size_t size) {
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(peer->handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    if (uv_ip_name(info->client_addr, text, size) != 0) {
        text[0] = '\0';
    }
}

static void release(connection *peer) {
    LIST_REMOVE(peer, link);
    connection_limit_leave(peer);
    token_free(peer->who.last_token);
    if (!peer->watcher.data) {
        free(peer);
        return;
    }
    loop_close_and_free((uv_handle_t *)&peer->watcher);
    close(peer->socket);
}

static void discard_input(uv_poll_t *watcher, int status, int events) {
    (void)events;
    connection *peer = watcher->data;
    char discarded[64 * 1024];
    ssize_t size = recv(peer->socket, discarded, sizeof discarded, MSG_DONTWAIT);
    if (status < 0 || size == 0 || (size < 0 && errno != EAGAIN)) {
        release(peer);
    }
}

/*
 * Closing a socket that has unread input resets it, and many clients then report a broken pipe in
 * place of the refusal that they were sent. So the socket is kept, and read, a little longer.
 */
static bool linger(connection *peer) {
    int copy = dup(peer->socket);
    if (copy < 0) {
        return false;
    }
    if (uv_poll_init(&peer->loop->uv, &peer->watcher, copy) != 0) {
        close(copy);
        return false;
    }
    peer->socket = copy;
    peer->watcher.data = peer;
    connection_enter(peer, PHASE_LINGERING);
    return uv_poll_start(&peer->watcher, UV_READABLE, discard_input) == 0;
}

void connection_close(connection *peer) {
    handshake_unwatch(peer);
    peer->handle = NULL;
    if (!peer->has_unread_body || !linger(peer)) {
        release(peer);
    }
}

static void expire(connection *peer) {
    if (peer->phase == PHASE_LINGERING) {
        release(peer);
        return;
    }
    static log_gate gate;
    bool was_slow = peer->phase == PHASE_RECEIVING || peer->phase == PHASE_SENDING ||
                    peer->phase == PHASE_STREAMING;
    if (was_slow && log_gate_opens(&gate)) {
        char address[64];
        connection_address(peer, address, sizeof address);
        log_write(LOG_WARNING, "slow client cut off",
                  (log_field[]){{"client", .text = address}, {0}});
    }
    connection_cut_off(peer);
}

/*
 * The daemon does not watch a suspended connection. A client that has gone looks like one that has
 * only shut its own side, until something is sent to it.
 */
static void patrol_stream(connection *peer) {
    struct pollfd watched = {.fd = peer->socket, .events = POLLRDHUP};
    poll(&watched, 1, 0);
    if (watched.revents & (POLLHUP | POLLERR)) {
        api_stream_end(peer->streamer->reply.stream);
    } else if ((watched.revents & POLLRDHUP) && !peer->is_half_closed) {
        peer->is_half_closed = true;
        peer->streamer->owes_heartbeat = true;
    }
    stream_patrol(peer->streamer);
}

/*
 * The daemon misses a hang-up that arrives together with the last bytes before it. It sees any
 * later one, so an idle connection needs only one look.
 */
static bool was_abandoned(connection *peer) {
    bool is_in_doubt =
        peer->phase == PHASE_RECEIVING || (peer->phase == PHASE_IDLE && !peer->was_patrolled);
    if (!is_in_doubt || uv_is_active((uv_handle_t *)&peer->loop->unfinished)) {
        return false;
    }
    peer->was_patrolled = true;
    char byte = 0;
    return recv(peer->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0;
}

void connections_enforce_deadlines(event_loop *loop) {
    uint64_t now = uv_now(&loop->uv);
    connection *next = NULL;
    for (connection *each = LIST_FIRST(&loop->connections); each; each = next) {
        next = LIST_NEXT(each, link);
        if (each->deadline <= now) {
            expire(each);
        } else if (each->phase == PHASE_AWAITING && each->streamer->reply.download) {
            download_ask_for_piece(each->streamer);
        } else if (each->phase == PHASE_AWAITING) {
            patrol_stream(each);
        } else if (was_abandoned(each)) {
            connection_cut_off(each);
        }
    }
}

void connections_release(event_loop *loop) {
    connection *next = NULL;
    for (connection *each = LIST_FIRST(&loop->connections); each; each = next) {
        next = LIST_NEXT(each, link);
        release(each);
    }
}
