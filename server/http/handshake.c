/*
 * In epoll mode, libmicrohttpd 0.9.75 takes a socket for readable all through a TLS handshake, and
 * so spins a core for as long as any client is slow to go on with one. Such a connection is
 * suspended here, between runs of the daemon, until its socket really is ready.
 */
#include "server/http/handshake.h"

#include <gnutls/gnutls.h>
#include <stdlib.h>

typedef struct handshake {
    uv_poll_t watcher;
    connection *peer; /* NULL once the watch has ended */
    bool is_suspended;
} handshake;

static gnutls_session_t session_of(const connection *peer) {
    return MHD_get_connection_info(peer->handle, MHD_CONNECTION_INFO_GNUTLS_SESSION)->tls_session;
}

/* A session has no description until it has been negotiated. */
static bool is_done(const connection *peer) {
    char *description = gnutls_session_get_desc(session_of(peer));
    bool has_description = description != NULL;
    gnutls_free(description);
    return has_description || peer->phase != PHASE_NEW;
}

static void resume(handshake *watch) {
    if (watch->is_suspended) {
        MHD_resume_connection(watch->peer->handle);
        watch->is_suspended = false;
    }
}

static void on_ready(uv_poll_t *watcher, int status, int events) {
    (void)events;
    handshake *watch = watcher->data;
    resume(watch);
    loop_run_daemon(watch->peer->loop);
    if (!watch->peer) {
        return;
    }
    int awaited = gnutls_record_get_direction(session_of(watch->peer)) ? UV_WRITABLE : UV_READABLE;
    if (status < 0 || is_done(watch->peer) || uv_poll_start(watcher, awaited, on_ready) != 0) {
        handshake_unwatch(watch->peer);
        return;
    }
    MHD_suspend_connection(watch->peer->handle);
    watch->is_suspended = true;
}

/* Without a watch the handshake still succeeds, so a failure here is not an error. */
void handshake_watch(connection *peer) {
    handshake *watch = calloc(1, sizeof *watch);
    if (!watch || uv_poll_init(&peer->loop->uv, &watch->watcher, peer->socket) != 0) {
        free(watch);
        return;
    }
    watch->watcher.data = watch;
    watch->peer = peer;
    peer->handshake = watch;
    /* A new socket is writable, so the first look comes as soon as the daemon has returned. */
    uv_poll_start(&watch->watcher, UV_WRITABLE, on_ready);
}

void handshake_unwatch(connection *peer) {
    handshake *watch = peer->handshake;
    if (watch) {
        resume(watch);
        watch->peer = NULL;
        peer->handshake = NULL;
        loop_close_and_free((uv_handle_t *)&watch->watcher);
    }
}
