/*
 * Drives libmicrohttpd in its external epoll mode. Its own epoll thread is no use: in 0.9.75 it
 * stalls whenever exactly 128 sockets are ready.
 */
#include "server/http/loop.h"

#include "server/http/connection.h"
#include "server/http/connection_limit.h"
#include "server/http/daemon.h"
#include "server/http/dispatch.h"
#include "server/http/draining.h"
#include "server/http/handshake.h"

#include <stdlib.h>

enum { PATROL_MILLISECONDS = 250, DRAINING_PATROL_MILLISECONDS = 10 };

static void on_unfinished(uv_idle_t *handle);

/* A timer of 0 ms would do in place of the idle handle, but re-arming it starves the loop. */
void loop_run_daemon(event_loop *loop) {
    dispatch_begin_round(loop);
    MHD_run(loop->daemon);
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    if (!TAILQ_EMPTY(&loop->awaiting_turn) ||
        (MHD_get_timeout(loop->daemon, &milliseconds) == MHD_YES && milliseconds == 0)) {
        uv_idle_start(&loop->unfinished, on_unfinished);
    } else {
        uv_idle_stop(&loop->unfinished);
    }
}

static void on_unfinished(uv_idle_t *handle) {
    loop_run_daemon(handle->loop->data);
}

static void on_activity(uv_poll_t *handle, int status, int events) {
    (void)status;
    (void)events;
    loop_run_daemon(handle->loop->data);
}

static void free_owner(uv_handle_t *handle) {
    free(handle->data);
}

void loop_close_and_free(uv_handle_t *handle) {
    uv_close(handle, free_owner);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

/* No connection may be suspended, or stopping the daemon aborts the process. */
static void shut_down(event_loop *loop) {
    if (loop->activity.loop) {
        uv_close((uv_handle_t *)&loop->activity, NULL); /* while its descriptor is still open */
    }
    for (connection *each = LIST_FIRST(&loop->connections); each; each = LIST_NEXT(each, link)) {
        handshake_unwatch(each);
    }
    if (loop->daemon) {
        MHD_stop_daemon(loop->daemon);
    }
    connections_release(loop);
    uv_walk(&loop->uv, close_handle, NULL);
}

/* Running the daemon here also lets it accept again after descriptors ran out. */
static void on_patrol(uv_timer_t *handle) {
    event_loop *loop = handle->loop->data;
    connection_limit_make_room(loop);
    connections_enforce_deadlines(loop);
    loop_run_daemon(loop);
    if (loop->is_draining && loop_has_drained(loop)) {
        shut_down(loop);
    }
}

static void on_mail(uv_async_t *handle) {
    event_loop *loop = handle->loop->data;
    struct connection_queue resumed = STAILQ_HEAD_INITIALIZER(resumed);
    pthread_mutex_lock(&loop->lock);
    STAILQ_CONCAT(&resumed, &loop->to_resume);
    bool stop_requested = loop->stop_requested;
    pthread_mutex_unlock(&loop->lock);

    for (connection *each = STAILQ_FIRST(&resumed); each; each = STAILQ_NEXT(each, resume_link)) {
        MHD_resume_connection(each->handle);
    }
    loop_run_daemon(loop);
    if (stop_requested && !loop->is_draining) {
        loop->is_draining = true;
        loop->draining_since = uv_now(&loop->uv);
        uv_timer_start(&loop->patrol, on_patrol, 0, DRAINING_PATROL_MILLISECONDS);
    }
}

/* Mail is announced under the lock, so that the loop cannot read it and end in between. */
void loop_resume(connection *suspended) {
    event_loop *loop = suspended->loop;
    pthread_mutex_lock(&loop->lock);
    STAILQ_INSERT_TAIL(&loop->to_resume, suspended, resume_link);
    uv_async_send(&loop->mail);
    pthread_mutex_unlock(&loop->lock);
}

void loop_request_stop(event_loop *loop) {
    pthread_mutex_lock(&loop->lock);
    loop->stop_requested = true;
    uv_async_send(&loop->mail);
    pthread_mutex_unlock(&loop->lock);
}

static bool open_handles(event_loop *loop) {
    loop->daemon = daemon_start(loop);
    return loop->daemon &&
           uv_poll_init(&loop->uv, &loop->activity, daemon_descriptor(loop->daemon)) == 0 &&
           uv_poll_start(&loop->activity, UV_READABLE, on_activity) == 0 &&
           uv_idle_init(&loop->uv, &loop->unfinished) == 0 &&
           uv_timer_init(&loop->uv, &loop->patrol) == 0 &&
           uv_timer_start(&loop->patrol, on_patrol, 0, PATROL_MILLISECONDS) == 0 &&
           uv_async_init(&loop->uv, &loop->mail, on_mail) == 0;
}

static void run(void *context) {
    event_loop *loop = context;
    uv_run(&loop->uv, UV_RUN_DEFAULT);
}

void loop_destroy(event_loop *loop) {
    uv_loop_close(&loop->uv);
    pthread_mutex_destroy(&loop->lock);
    free(loop);
}

event_loop *loop_start(server_context *context) {
    event_loop *loop = calloc(1, sizeof *loop);
    if (!loop || uv_loop_init(&loop->uv) != 0) {
        free(loop);
        return NULL;
    }
    loop->context = context;
    loop->uv.data = loop;
    LIST_INIT(&loop->connections);
    TAILQ_INIT(&loop->spares);
    TAILQ_INIT(&loop->awaiting_turn);
    STAILQ_INIT(&loop->to_resume);
    pthread_mutex_init(&loop->lock, NULL);
    context->open_loops++;
    if (!open_handles(loop) || uv_thread_create(&loop->thread, run, loop) != 0) {
        context->open_loops--;
        shut_down(loop);
        run(loop);
        loop_destroy(loop);
        return NULL;
    }
    return loop;
}

void loop_join(event_loop *loop) {
    uv_thread_join(&loop->thread);
}
