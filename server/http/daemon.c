/* libmicrohttpd's settings, and its callbacks, passed on to connections and exchanges. */
#include "server/http/daemon.h"

#include "server/http/connection.h"
#include "server/http/exchange.h"
#include "server/http/head_reader.h"
#include "server/log.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static const char TLS_PRIORITIES[] = "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2";

/* Nearly all of these are about what some client did wrong, so they are for debugging. */
__attribute__((format(printf, 2, 0))) static void on_message(void *unused, const char *format,
                                                             va_list arguments) {
    (void)unused;
    if (log_enabled(LOG_DEBUG)) {
        char text[256];
        vsnprintf(text, sizeof text, format, arguments);
        text[strcspn(text, "\n")] = '\0';
        log_write(LOG_DEBUG, "http library", (log_field[]){{"detail", .text = text}, {0}});
    }
}

static void on_connection(void *loop, struct MHD_Connection *handle, void **state,
                          enum MHD_ConnectionNotificationCode event) {
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        *state = connection_open(loop, handle);
    } else if (*state) {
        connection_close(*state);
    }
}

/* Only here is the target as it was sent: later, %2F is a slash and %00 has cut it short. */
static void *on_request_line(void *unused, const char *target, struct MHD_Connection *handle) {
    (void)unused;
    connection *peer =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    return peer && target ? exchange_begin(peer, target) : NULL;
}

static enum MHD_Result on_request(void *unused, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **state) {
    (void)unused;
    (void)handle;
    (void)path;
    (void)version;
    bool goes_on = *state && exchange_advance(*state, method, data, *size);
    *size = 0;
    return goes_on ? MHD_YES : MHD_NO;
}

static void on_request_end(void *unused, struct MHD_Connection *handle, void **state,
                           enum MHD_RequestTerminationCode reason) {
    (void)unused;
    (void)handle;
    (void)reason;
    if (*state) {
        exchange_end(*state);
        *state = NULL;
    }
}

/*
 * The daemon has no timeout or connection limit: its timeout counts only silence, and at its limit
 * it leaves clients waiting without a word. connection.c and connection_limit.c do both instead.
 */
struct MHD_Daemon *daemon_start(event_loop *loop) {
    const tls_identity *tls = &loop->context->tls;
    /* Each daemon closes its listening socket when it stops, so each gets a copy. */
    int socket = dup(loop->context->listener.socket);
    if (socket < 0) {
        return NULL;
    }
    struct MHD_OptionItem settings[] = {
        {MHD_OPTION_LISTEN_SOCKET, socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, INT_MAX, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_POOL_BYTES, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {tls->key ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, tls->key},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, tls->certificate},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)TLS_PRIORITIES},
        {MHD_OPTION_END, 0, NULL}};
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG;
    // clang-format off
    return MHD_start_daemon(tls->key ? flags | MHD_USE_TLS : flags, 0, NULL, NULL, on_request, NULL,
                            MHD_OPTION_EXTERNAL_LOGGER, on_message, NULL,
                            MHD_OPTION_NOTIFY_CONNECTION, on_connection, loop,
                            MHD_OPTION_URI_LOG_CALLBACK, on_request_line, NULL,
                            MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
                            MHD_OPTION_ARRAY, settings, MHD_OPTION_END);
    // clang-format on
}

int daemon_descriptor(struct MHD_Daemon *daemon) {
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}
