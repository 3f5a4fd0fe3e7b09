/* An event loop: a thread on which libuv drives one libmicrohttpd daemon. */
#ifndef SERVER_HTTP_LOOP_H
#define SERVER_HTTP_LOOP_H

#include "server/context.h"
#include "server/sharing/turns.h"

#include <pthread.h>
#include <sys/queue.h>
#include <uv.h>

struct connection;

typedef struct event_loop {
    server_context *context;
    uv_thread_t thread;
    uv_loop_t uv;
    struct MHD_Daemon *daemon;
    uv_poll_t activity;   /* on the daemon's epoll descriptor */
    uv_idle_t unfinished; /* runs the daemon again while it has more to do */
    uv_timer_t patrol;    /* checks deadlines, the connection limit and waiting streams */
    uv_async_t mail;
    LIST_HEAD(, connection) connections;
    TAILQ_HEAD(, connection) spares; /* those of them that came beyond the limit, oldest first */
    size_t spare_count;
    loop_turns turns;
    TAILQ_HEAD(, exchange) awaiting_turn;
    bool is_draining;
    uint64_t draining_since; /* on the loop's clock */
    bool is_ready_to_close;

    /* The mail: all that other threads may touch, and only under the lock. */
    pthread_mutex_t lock;
    STAILQ_HEAD(connection_queue, connection) to_resume;
    bool stop_requested;
} event_loop;

/* Returns NULL when the system has no thread, descriptor or memory to spare. */
event_loop *loop_start(server_context *context);

/* Called from another thread, for every loop. draining.h says when they end. */
void loop_request_stop(event_loop *loop);

/* Waits for the loop to end. */
void loop_join(event_loop *loop);
void loop_destroy(event_loop *loop);

/* Takes up a suspended connection again. Any thread may call this, and then leaves it alone. */
void loop_resume(struct connection *suspended);

/* Lets the daemon do what it can. Not to be called from one of its callbacks. */
void loop_run_daemon(event_loop *loop);

/* Closes a handle, and later frees its `data`, which is the object that holds it. */
void loop_close_and_free(uv_handle_t *handle);

#endif
